#include "app/tabs/sl-file-watch.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-files.h"
#include "app/widgets/sl-task.h"

#define DELAY_MS 300

struct _SlFileWatch
{
  GObject parent_instance;

  GFile *file;
  SlJob *const *tab_job;
  SlBanner *banner;
  GFileMonitor *monitor;
  SlJob *job;
  guint timer;
  gboolean is_accepting;
  char *stamp; /* of the file as last seen */
};

G_DEFINE_FINAL_TYPE (SlFileWatch, sl_file_watch, G_TYPE_OBJECT)

typedef struct
{
  GFile *file;
  GFile *saved;
  gboolean wants_monitor;
  GFileMonitor *monitor;
  char *stamp;
  gboolean is_own_work;
} Look;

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
on_looked (SlFileWatch *self, Look *look, const GError *error)
{
  if (look->monitor != NULL)
    {
      self->monitor = g_steal_pointer (&look->monitor);
      g_signal_connect_object (self->monitor, "changed", G_CALLBACK (sl_file_watch_check), self,
                               G_CONNECT_SWAPPED);
    }
  /* The tab's task may be the writer, and says so only when it is done. */
  if (!self->is_accepting && look->saved == NULL && *self->tab_job != NULL)
    {
      sl_file_watch_check (self);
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
look_now (SlFileWatch *self, GFile *saved)
{
  static const SlTaskType type = { take_look, (SlDoneFunc) on_looked, look_free };
  Look *look = g_new0 (Look, 1);

  look->file = g_object_ref (self->file);
  look->saved = saved;
  look->wants_monitor = self->monitor == NULL;
  sl_task_start (&self->job, self, &type, look);
}

static void
on_timer (gpointer data)
{
  SlFileWatch *self = data;

  self->timer = 0;
  if (self->job != NULL)
    sl_file_watch_check (self);
  else
    look_now (self, NULL);
}

void
sl_file_watch_check (SlFileWatch *self)
{
  if (self->timer == 0)
    self->timer = g_timeout_add_once (DELAY_MS, on_timer, self);
}

static void
sl_file_watch_finalize (GObject *object)
{
  SlFileWatch *self = SL_FILE_WATCH (object);

  sl_task_abandon (&self->job);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_object (&self->monitor);
  g_object_unref (self->file);
  g_free (self->stamp);
  G_OBJECT_CLASS (sl_file_watch_parent_class)->finalize (object);
}

static void
sl_file_watch_class_init (SlFileWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_file_watch_finalize;
}

static void
sl_file_watch_init (SlFileWatch *self)
{
}

SlFileWatch *
sl_file_watch_new (GFile *file, SlBanner *banner, SlJob *const *tab_job)
{
  SlFileWatch *self = g_object_new (SL_TYPE_FILE_WATCH, NULL);

  self->file = g_object_ref (file);
  self->banner = banner;
  self->tab_job = tab_job;
  return self;
}

void
sl_file_watch_accept (SlFileWatch *self)
{
  sl_banner_show (self->banner, NULL);
  self->is_accepting = TRUE;
  look_now (self, NULL);
}

void
sl_file_watch_note_saved (SlFileWatch *self, GFile *file)
{
  look_now (self, g_object_ref (file));
}
