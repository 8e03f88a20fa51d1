#include "app/tabs/sl-file-watch.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-banner.h"
#include "app/widgets/sl-files.h"

#define KEY "sl-file-watch"
#define DELAY_MS 300

typedef struct
{
  SlTraceTab *tab;
  SlBanner *banner;
  GFileMonitor *monitor;
  SlJob *job;
  guint timer;
  gboolean is_accepting;
  char *stamp; /* of the file as last seen */
} Watch;

typedef struct
{
  GFile *file;
  GFile *saved;
  gboolean wants_monitor;
  GFileMonitor *monitor;
  char *stamp;
  gboolean is_own_work;
} Look;

static void look_soon (Watch *self);

static void
take_look (gpointer data, SlJob *job, GError **error)
{
  Look *look = data;
  g_autofree char *saved_stamp = look->saved != NULL ? sl_file_dup_stamp (look->saved) : NULL;

  if (look->wants_monitor)
    look->monitor = g_file_monitor_file (look->file, G_FILE_MONITOR_NONE, NULL, NULL);
  look->stamp = sl_file_dup_stamp (look->file);
  look->is_own_work = g_strcmp0 (look->stamp, saved_stamp) == 0;
}

static void
look_free (gpointer data)
{
  Look *look = data;

  g_object_unref (look->file);
  g_clear_object (&look->saved);
  g_clear_object (&look->monitor);
  g_free (look->stamp);
  g_free (look);
}

static void
on_looked (gpointer tab, gpointer data, const GError *error)
{
  Watch *self = g_object_get_data (tab, KEY);
  Look *look = data;

  if (look->monitor != NULL)
    {
      self->monitor = g_steal_pointer (&look->monitor);
      g_signal_connect_swapped (self->monitor, "changed", G_CALLBACK (look_soon), self);
    }
  /* The tab's task may be the writer, and says so only when it is done. */
  if (!self->is_accepting && look->saved == NULL && sl_trace_tab_is_busy (self->tab))
    {
      look_soon (self);
      return;
    }
  if (!self->is_accepting && g_strcmp0 (look->stamp, self->stamp) != 0)
    sl_banner_show (self->banner, look->stamp != NULL && !look->is_own_work
                                      ? _ ("The file has changed on disk")
                                      : NULL);
  self->is_accepting = FALSE;
  g_free (self->stamp);
  self->stamp = g_steal_pointer (&look->stamp);
}

/* It takes @saved, which may be NULL. */
static void
look_now (Watch *self, GFile *saved)
{
  static const SlTaskType type = { take_look, on_looked, look_free };
  Look *look = g_new0 (Look, 1);

  look->file = g_object_ref (sl_trace_tab_get_file (self->tab));
  look->saved = saved;
  look->wants_monitor = self->monitor == NULL;
  sl_task_start (&self->job, self->tab, &type, look);
}

static void
on_timer (gpointer data)
{
  Watch *self = data;

  self->timer = 0;
  if (self->job != NULL)
    look_soon (self);
  else
    look_now (self, NULL);
}

static void
look_soon (Watch *self)
{
  if (self->timer == 0)
    self->timer = g_timeout_add_once (DELAY_MS, on_timer, self);
}

static void
stop (Watch *self)
{
  sl_task_abandon (&self->job);
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->monitor != NULL)
    g_signal_handlers_disconnect_by_data (self->monitor, self);
  g_clear_object (&self->monitor);
}

static void
watch_free (gpointer data)
{
  Watch *self = data;

  g_free (self->stamp);
  g_free (self);
}

static void
accept_if_loading (SlTraceTab *tab)
{
  if (sl_trace_tab_is_loading (tab))
    sl_file_watch_accept (tab);
}

void
sl_file_watch_start (SlTraceTab *tab)
{
  Watch *self = g_new0 (Watch, 1);

  self->tab = tab;
  self->banner = sl_banner_new (_ ("_Reload"), "win.reload");
  sl_trace_tab_add_banner (tab, GTK_WIDGET (self->banner));
  g_object_set_data_full (G_OBJECT (tab), KEY, self, watch_free);
  g_signal_connect (tab, "changed", G_CALLBACK (accept_if_loading), NULL);
  g_signal_connect (tab, "map", G_CALLBACK (sl_file_watch_check), NULL);
  g_signal_connect_swapped (tab, "destroy", G_CALLBACK (stop), self);
  sl_file_watch_accept (tab);
}

void
sl_file_watch_accept (SlTraceTab *tab)
{
  Watch *self = g_object_get_data (G_OBJECT (tab), KEY);

  sl_banner_show (self->banner, NULL);
  self->is_accepting = TRUE;
  look_now (self, NULL);
}

void
sl_file_watch_check (SlTraceTab *tab)
{
  look_soon (g_object_get_data (G_OBJECT (tab), KEY));
}

void
sl_file_watch_note_saved (SlTraceTab *tab, GFile *file)
{
  look_now (g_object_get_data (G_OBJECT (tab), KEY), g_object_ref (file));
}
