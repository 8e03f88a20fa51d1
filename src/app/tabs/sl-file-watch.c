#include "app/tabs/sl-file-watch.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "app/widgets/sl-files.h"
#include "app/widgets/sl-task.h"

#define DELAY_MS 300
#define DIVERTED_DELAY_MS 50
#define POLL_MS 1000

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
  gboolean is_blind;
  GCallback diversion;
  gpointer diversion_data;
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
  gboolean is_blind;
} Look;

static void
make_monitor (Look *look)
{
  g_autofree char *path =
      g_file_is_native (look->file) ? realpath (g_file_peek_path (look->file), NULL) : NULL;
  g_autoptr (GFile) target = path != NULL ? g_file_new_for_path (path) : g_object_ref (look->file);
  g_autoptr (GFileInfo) info = g_file_query_filesystem_info (
      target, G_FILE_ATTRIBUTE_FILESYSTEM_REMOTE "," G_FILE_ATTRIBUTE_FILESYSTEM_TYPE, NULL, NULL);
  const char *type = info != NULL
                         ? g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_FILESYSTEM_TYPE)
                         : NULL;

  look->monitor = g_file_monitor_file (target, G_FILE_MONITOR_NONE, NULL, NULL);
  look->is_blind = look->monitor == NULL || type == NULL || g_str_has_prefix (type, "fuse") ||
                   g_str_equal (type, "v9fs") ||
                   g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_FILESYSTEM_REMOTE);
}

static void
take_look (gpointer data, SlJob *job, GError **error)
{
  Look *look = data;
  g_autofree char *saved_stamp = look->saved != NULL ? sl_file_dup_stamp (look->saved) : NULL;

  if (look->wants_monitor)
    make_monitor (look);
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

static void on_timer (gpointer data);

static void
pass_on (SlFileWatch *self)
{
  if (self->is_blind && self->timer == 0)
    self->timer = g_timeout_add_once (POLL_MS, on_timer, self);
  ((void (*) (gpointer)) self->diversion) (self->diversion_data);
}

static void
on_looked (SlFileWatch *self, Look *look, const GError *error)
{
  self->is_blind = look->wants_monitor ? look->is_blind : self->is_blind;
  if (look->monitor != NULL)
    {
      self->monitor = g_steal_pointer (&look->monitor);
      g_file_monitor_set_rate_limit (self->monitor, DELAY_MS / 2);
      g_signal_connect_object (self->monitor, "changed", G_CALLBACK (sl_file_watch_check), self,
                               G_CONNECT_SWAPPED);
    }
  /* The tab's task may be the writer, and says so only when it is done. */
  if (!self->is_accepting && look->saved == NULL && *self->tab_job != NULL)
    {
      sl_file_watch_check (self);
      return;
    }
  if (!self->is_accepting && self->diversion == NULL && g_strcmp0 (look->stamp, self->stamp) != 0)
    sl_banner_show (self->banner, look->stamp != NULL && !look->is_own_work
                                      ? _ ("The file has changed on disk")
                                      : NULL);
  self->is_accepting = FALSE;
  g_free (self->stamp);
  self->stamp = g_steal_pointer (&look->stamp);
  if (self->diversion != NULL)
    pass_on (self);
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
    self->timer =
        g_timeout_add_once (self->diversion != NULL ? DIVERTED_DELAY_MS : DELAY_MS, on_timer, self);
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

void
sl_file_watch_divert (SlFileWatch *self, GCallback callback, gpointer data)
{
  self->diversion = callback;
  self->diversion_data = data;
  sl_banner_show (self->banner, NULL);
  sl_file_watch_check (self);
}

const char *
sl_file_watch_get_stamp (SlFileWatch *self)
{
  return self->stamp;
}
