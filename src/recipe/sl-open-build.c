#include "recipe/sl-open-build.h"

#include <glib/gi18n.h>

#include "base/sl-parallel.h"
#include "base/sl-sort.h"
#include "io/sl-file-identity.h"
#include "producers/sl-producers.h"
#include "recipe/sl-recipe.h"

/* By how much the clocks of ninja, the file system and clang may disagree. */
#define SLACK G_GINT64_CONSTANT (150000000)
#define JOBS_PER_THREAD 16

typedef struct
{
  gint64 start;
  gint64 end;
  char *trace_name;
  guint lane;
  SlGuest *guest;
  SlProblems *problems;
} Compile;

typedef struct
{
  SlLoader *loader;
  GFile *folder;
  const char *name;
  const SlPart *log;
  Compile *compiles;
  gsize n_added;   /* while those up to the second are added, */
  gsize n_decoded; /* the next are decoded */
  GError *error;
} Opening;

GFile *
sl_folder_find_log (GFile *folder)
{
  g_autoptr (GFile) log = folder != NULL ? g_file_get_child (folder, SL_BUILD_LOG_NAME) : NULL;

  return log != NULL &&
                 g_file_query_file_type (log, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR
             ? g_steal_pointer (&log)
             : NULL;
}

SlTrace *
sl_folder_load_log (GFile *folder, const char *name, SlJob *job, GError **error)
{
  g_autoptr (GFile) log = g_file_get_child (folder, SL_BUILD_LOG_NAME);
  g_autofree char *log_name = g_build_filename (name, SL_BUILD_LOG_NAME, NULL);

  return sl_load_file (log, log_name, &(SlReadOptions){ .format = &sl_format_ninja },
                       SL_LOAD_KEEP_TEXT, job, error);
}

static void
list_compiles (SlTrace *log, SlVector *compiles)
{
  for (SlItem item = 0; item < sl_trace_get_n_items (log); item++)
    {
      const SlSpan *span = &sl_trace_get_spans (log)[item];
      char *name = sl_ninja_dup_trace_name (sl_trace_get_string (log, span->name));
      const char *lane = sl_thread_get_id (sl_trace_get_thread_of (log, item));

      if (name != NULL)
        *sl_vector_push (compiles, Compile) =
            (Compile){ span->start, span->end, name,
                       .lane = (guint) g_ascii_strtoull (lane, NULL, 10) };
    }
  sl_sort_records (compiles->data, compiles->len, sizeof (Compile), NULL);
}

/* NULL without an error if there is none. */
static SlInput *
open_trace (const Opening *self, const char *trace_name, GError **error)
{
  static const char *const suffixes[] = { "", ".gz", ".zst", ".xz", ".bz2" };

  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    {
      g_autofree char *path = g_strconcat (trace_name, suffixes[i], NULL);
      g_autoptr (GFile) file = g_file_resolve_relative_path (self->folder, path);
      g_autofree char *name = g_build_filename (self->name, path, NULL);

      if (g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR)
        return sl_input_open (file, name, NULL, NULL, error);
    }
  return NULL;
}

/* FALSE if the trace is of another run of the compiler. */
static gboolean
place_in_job (const Opening *self, const Compile *compile, SlGuest *guest)
{
  SlRange extent = guest->batch.extent;
  SlTimeSum earliest = (SlTimeSum) compile->start - extent.start;
  SlTimeSum latest = (SlTimeSum) compile->end - extent.end;
  SlTimeSum offset = guest->has_origin && self->log->has_origin
                         ? (SlTimeSum) guest->origin - self->log->origin
                         : latest;

  if (earliest > latest || offset + extent.start < compile->start - SLACK ||
      offset + extent.start > compile->end + SLACK)
    return FALSE;
  offset = CLAMP (offset, earliest, latest) + self->log->placement.offset;
  guest->placement.offset = (gint64) offset;
  return guest->placement.offset == offset;
}

static void
name_loss (const Opening *self, Compile *compile, const char *message)
{
  g_autofree char *name = g_build_filename (self->name, compile->trace_name, NULL);

  compile->problems = sl_problems_new ();
  sl_problems_add_loss (compile->problems, name, message, NULL, 1);
}

static void
decode (const Opening *self, Compile *compile)
{
  SlPlacement placement = { .group = self->log->placement.group, .host = compile->lane };
  g_autoptr (GError) error = NULL;
  g_autoptr (SlInput) input = open_trace (self, compile->trace_name, &error);
  g_autoptr (SlGuest) guest =
      input != NULL ? sl_loader_decode_guest (self->loader, input, placement, &error) : NULL;

  if (error != NULL)
    name_loss (self, compile, error->message);
  else if (guest == NULL)
    return;
  else if (sl_range_is_empty (guest->batch.extent) || !sl_guest_is_closed (guest))
    name_loss (self, compile, _ ("left off the timeline, because it is damaged or no time trace"));
  else if (place_in_job (self, compile, guest))
    compile->guest = g_steal_pointer (&guest);
}

static void
add_decoded (Opening *self)
{
  for (; self->n_added < self->n_decoded; self->n_added++)
    {
      Compile *compile = &self->compiles[self->n_added];
      g_autoptr (SlGuest) guest = g_steal_pointer (&compile->guest);
      g_autoptr (SlProblems) problems = g_steal_pointer (&compile->problems);

      if (problems != NULL)
        sl_problems_add_all (self->log->document->problems, problems, 0, 0);
      if (guest != NULL && self->error == NULL)
        sl_loader_add_guest (self->loader, guest, &self->error);
    }
}

static void
work (gsize index, guint worker, gpointer data)
{
  Opening *self = data;

  if (index == 0)
    add_decoded (self);
  else
    decode (self, &self->compiles[self->n_decoded + index - 1]);
}

static void
add_compiles (Opening *self, gsize count)
{
  SlJob *job = sl_loader_get_job (self->loader);

  while (self->n_decoded < count && self->error == NULL && sl_job_check (job, &self->error))
    {
      gsize n_next =
          MIN (count - self->n_decoded, (gsize) JOBS_PER_THREAD * sl_parallel_get_width ());

      sl_job_set_progress (job, (double) self->n_decoded / (double) count);
      sl_parallel_for (1 + n_next, work, self);
      self->n_decoded += n_next;
    }
  add_decoded (self);
}

gboolean
sl_open_build (SlLoader *loader, GFile *folder, const char *name, guint group, GError **error)
{
  g_autoptr (GError) refusal = NULL;
  g_autoptr (SlTrace) log = sl_folder_load_log (folder, name, NULL, &refusal);
  Opening self = { loader, folder, .name = name };
  g_auto (SlVector) compiles = { 0 };
  SlDocument *document;

  if (log == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY, refusal->message);
      return FALSE;
    }
  document = ((const SlPart *) sl_trace_get_parts (log)->pdata[0])->document;
  document->archive_length = strlen (document->name) - strlen (SL_BUILD_LOG_NAME);
  if ((self.log = sl_loader_add_document (loader, document, &(SlPlacement){ .group = group },
                                          error)) == NULL)
    return FALSE;
  list_compiles (log, &compiles);
  self.compiles = compiles.data;
  add_compiles (&self, compiles.len);
  for (gsize i = 0; i < compiles.len; i++)
    g_free (self.compiles[i].trace_name);
  if (self.error != NULL)
    g_propagate_error (error, self.error);
  return self.error == NULL;
}
