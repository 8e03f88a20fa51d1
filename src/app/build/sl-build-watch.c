#include "app/build/sl-build-watch.h"

#include "analysis/build/sl-json-files.h"
#include "app/widgets/sl-files.h"
#include "app/widgets/sl-task.h"
#include "recipe/sl-open-build.h"

/* It looks now and then, since a monitor sees only one level of a folder. Looking takes at most
 * this part of the time, however large the folder is. */
#define REST_FACTOR 30
#define LEAST_REST_MS 1000

typedef struct
{
  GtkWidget *tab;
  GFile *folder;
  SlRebuildFunc reload;
  SlJob *job;
  guint timer;
  char *shown; /* these two are stamps */
  char *seen;
} Watch;

typedef struct
{
  GFile *folder;
  gboolean is_file;
  char *stamp;
  gint64 microseconds;
} Look;

static char *
dup_stamp_of_traces (GFile *folder, SlJob *job)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);
  g_autoptr (SlProblems) ignored = sl_problems_new ();
  g_autoptr (GArray) roots = sl_named_files_new ();
  g_autoptr (GArray) files = NULL;

  sl_named_files_add (roots, folder, "");
  files = sl_json_files_find (roots, ignored, job);
  for (guint i = 0; i < files->len && !sl_job_is_cancelled (job); i++)
    {
      g_autofree char *stamp = sl_file_dup_stamp (g_array_index (files, SlNamedFile, i).file);

      g_checksum_update (sum, (const guchar *) (stamp != NULL ? stamp : ""), -1);
    }
  return g_strdup (g_checksum_get_string (sum));
}

static void
take_look (gpointer data, SlJob *job, GError **error)
{
  Look *look = data;
  gint64 start = g_get_monotonic_time ();
  g_autoptr (GFile) log = sl_folder_find_log (look->folder);

  look->is_file = !sl_file_is_folder (look->folder);
  if (!look->is_file)
    look->stamp = log != NULL ? sl_file_dup_stamp (log) : dup_stamp_of_traces (look->folder, job);
  look->microseconds = g_get_monotonic_time () - start;
}

static void
look_free (gpointer data)
{
  g_object_unref (((Look *) data)->folder);
  g_free (((Look *) data)->stamp);
  g_free (data);
}

static void on_timer (gpointer data);

static void
on_looked (GtkWidget *tab, Look *look, const GError *error)
{
  Watch *self = g_object_get_data (G_OBJECT (tab), "build-watch");

  if (self->shown == NULL && look->is_file)
    return;
  if (self->shown == NULL || (look->stamp != NULL && g_strcmp0 (look->stamp, self->seen) == 0 &&
                              !g_str_equal (look->stamp, self->shown) && self->reload (tab)))
    {
      g_free (self->shown);
      self->shown = g_strdup (look->stamp);
    }
  g_free (self->seen);
  self->seen = g_steal_pointer (&look->stamp);
  self->timer = g_timeout_add_once (
      (guint) CLAMP (look->microseconds / 1000 * REST_FACTOR, LEAST_REST_MS, G_MAXINT), on_timer,
      self);
}

static void
look_now (Watch *self)
{
  static const SlTaskType type = { take_look, (SlDoneFunc) on_looked, look_free };

  sl_task_start (&self->job, self->tab, &type,
                 g_memdup2 (&(Look){ .folder = g_object_ref (self->folder) }, sizeof (Look)));
}

static void
on_timer (gpointer data)
{
  Watch *self = data;

  self->timer = 0;
  if (gtk_widget_get_mapped (self->tab))
    look_now (self);
}

static void
on_mapped (Watch *self)
{
  if (self->shown != NULL && self->timer == 0 && self->job == NULL)
    look_now (self);
}

static void
stop (Watch *self)
{
  sl_task_abandon (&self->job);
  g_clear_handle_id (&self->timer, g_source_remove);
}

static void
watch_free (gpointer data)
{
  Watch *self = data;

  g_object_unref (self->folder);
  g_free (self->shown);
  g_free (self->seen);
  g_free (self);
}

void
sl_build_watch_attach (GtkWidget *tab, GFile *folder, SlRebuildFunc reload)
{
  Watch *self = g_new (Watch, 1);

  *self = (Watch){ tab, g_object_ref (folder), .reload = reload };
  g_object_set_data_full (G_OBJECT (tab), "build-watch", self, watch_free);
  g_signal_connect_swapped (tab, "map", G_CALLBACK (on_mapped), self);
  g_signal_connect_swapped (tab, "destroy", G_CALLBACK (stop), self);
  look_now (self);
}
