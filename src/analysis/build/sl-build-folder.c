#include "analysis/build/sl-build-folder.h"

#include <glib/gi18n.h>
#include <pthread.h>
#include <stdatomic.h>

#include "analysis/sl-ranking.h"
#include "base/sl-error.h"
#include "base/sl-parallel.h"
#include "producers/sl-producers.h"
#include "recipe/sl-open-build.h"
#include "recipe/sl-recipe.h"

#define EVENTS_KEY "\"traceEvents\""

typedef struct
{
  SlBuildFolder *folder;
  SlJob *job;
  atomic_uint n_done;
  gboolean has_one_root;
  SlProblems **problems; /* of each file; NULL if it has none */
  atomic_uint n_passed_over;
} Reading;

typedef struct
{
  SlBuildFolder *folder;
  SlJob *job;
  atomic_uint n_done;
  SlSubject subject;
  const SlBuildRow *row;
  pthread_mutex_t lock;
  SlRanking found;
} Search;

static gboolean
head_has (SlSlice head, const char *text)
{
  return memmem (head.data, head.length, text, strlen (text)) != NULL;
}

/* A compiler that was killed leaves an empty file, or the first few bytes. */
static gboolean
starts_like_time_trace (SlSlice head)
{
  return head_has (head, EVENTS_KEY) || g_str_has_prefix ("{" EVENTS_KEY, head.data);
}

/* NULL without an error for JSON that is no trace. */
static SlTrace *
load (const SlNamedFile *file, const SlReadOptions *options, GError **error)
{
  g_autoptr (SlInput) input =
      sl_input_open (file->file, file->name, options->encoding, NULL, error);
  SlReadOptions as_json = { .time_base = options->time_base, .format = &sl_format_json };

  if (input == NULL || sl_input_is_archive (input))
    return NULL;
  if (!starts_like_time_trace (sl_input_get_head (input)))
    {
      if (!head_has (sl_input_get_head (input), "\"ph\""))
        return NULL;
      error = NULL;
    }
  return sl_load_input (input, &as_json, SL_LOAD_DEFAULT, NULL, error);
}

static SlProblems *
problem_with (const SlNamedFile *file, const char *message)
{
  g_autofree char *prefix = g_strconcat (file->name, ": ", NULL);
  SlProblems *problems = sl_problems_new ();

  sl_problems_add_loss (problems, file->name,
                        g_str_has_prefix (message, prefix) ? message + strlen (prefix) : message,
                        NULL, 1);
  return problems;
}

static SlProblems *
dup_problems (const SlNamedFile *file, SlTrace *trace, const GError *error)
{
  gboolean was_named = file->folder_length == 0;
  SlProblems *problems;

  if (error != NULL)
    return problem_with (file, error->message);
  if (was_named && (trace == NULL || !sl_trace_has_producer (trace, &sl_producer_clang)))
    return problem_with (file, _ ("left out, because it is not a time trace from clang"));
  if (trace == NULL || sl_problems_get_length (sl_trace_get_problems (trace)) == 0)
    return NULL;
  problems = sl_problems_new ();
  sl_problems_add_all (problems, sl_trace_get_problems (trace), 0, 0);
  return problems;
}

/* Why a trace with clang's scopes is not that of one compile, or NULL. */
static const char *
find_objection (SlTrace *trace)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  guint n_compiles = 0;
  guint32 name;

  if (!sl_trace_find_string (trace, "ExecuteCompiler", &name))
    return sl_trace_find_string (trace, "ExecuteLinker", &name) ||
                   sl_trace_find_string (trace, "Link", &name)
               ? _ ("left out, because it is the linker’s trace and no compile")
               : NULL;
  for (SlItem item = 0, count = sl_trace_get_n_items (trace); item < count; item++)
    if (spans[item].name == name && (n_compiles++ > 0 || spans[item].parent != SL_NO_ITEM))
      return _ (
          "left out, because it holds a whole build or several compiles, which would count twice");
  return NULL;
}

static void
read_file (gsize index, guint worker, gpointer data)
{
  Reading *self = data;
  const SlNamedFile *file = &g_array_index (self->folder->files, SlNamedFile, index);
  g_autoptr (SlTrace) trace = NULL;
  g_autoptr (GError) error = NULL;
  const char *objection;
  gboolean is_clang;

  if (sl_job_is_cancelled (self->job))
    return;
  trace = load (file, &self->folder->options, &error);
  is_clang = trace != NULL && sl_trace_has_producer (trace, &sl_producer_clang);
  objection = is_clang ? find_objection (trace) : NULL;
  self->problems[index] =
      objection != NULL ? sl_problems_new () : dup_problems (file, trace, error);
  if (objection != NULL)
    sl_problems_add (self->problems[index], file->name, objection, NULL, 1);
  else if (is_clang)
    sl_build_add (self->folder->build, (guint) index,
                  (const char *[]){ file->name + (self->has_one_root ? file->folder_length : 0) },
                  trace, SL_SCOPE_ALL);
  else if (self->problems[index] == NULL)
    self->n_passed_over++;
  sl_job_set_progress (self->job, (double) ++self->n_done / self->folder->files->len);
}

static void
read_files (SlBuildFolder *self, gboolean has_one_root, SlJob *job)
{
  g_autofree SlProblems **problems = g_new0 (SlProblems *, self->files->len);
  Reading reading = { self, job, .has_one_root = has_one_root, .problems = problems };

  sl_parallel_for (self->files->len, read_file, &reading);
  self->n_passed_over = reading.n_passed_over;
  for (guint i = 0; i < self->files->len; i++)
    if (problems[i] != NULL)
      {
        self->n_damaged++;
        sl_problems_add_all (self->problems, problems[i], 0, 0);
        sl_problems_free (problems[i]);
      }
}

static void
explain_emptiness (SlBuildFolder *self, GError **error)
{
  g_autoptr (GString) message = g_string_new (NULL);

  g_string_printf (message,
                   _ ("%s: found no time trace from clang. Compile with -ftime-trace, which writes "
                      "a .json file beside each object file"),
                   self->name);
  if (sl_problems_get_length (self->problems) > 0)
    {
      g_autofree char *problem = sl_problem_to_string (sl_problems_get (self->problems, 0));

      g_string_append_printf (message, "\n%s", problem);
    }
  g_set_error_literal (error, SL_ERROR, self->log != NULL ? SL_ERROR_NOT_A_TRACE : SL_ERROR_INVALID,
                       message->str);
}

/* What is wrong with the log costs no time of the compiles. */
static void
read_log (SlBuildFolder *self, const SlNamedFile *root, SlJob *job)
{
  g_autoptr (GFile) file = sl_folder_find_log (root->file);
  g_autoptr (GError) error = NULL;
  const SlProblems *problems;

  if (file == NULL)
    return;
  if ((self->log = sl_folder_load_log (root->file, root->name, job, &error)) == NULL)
    {
      sl_problems_add (self->problems, root->name, _ ("its ninja log cannot be read"),
                       &(SlPlace){ .excerpt = error->message }, 1);
      return;
    }
  problems = sl_trace_get_problems (self->log);
  for (guint i = 0; i < sl_problems_get_length (problems); i++)
    {
      const SlProblem *problem = sl_problems_get (problems, i);

      sl_problems_add (self->problems, problem->file, problem->message,
                       problem->n_places > 0 ? problem->places : NULL, problem->count);
    }
}

SlBuildFolder *
sl_build_folder_new (const char *name, SlBuild *build)
{
  SlBuildFolder *self = g_atomic_rc_box_new0 (SlBuildFolder);

  self->name = g_strdup (name);
  self->build = build;
  self->problems = sl_problems_new ();
  return self;
}

SlBuildFolder *
sl_build_folder_read (const GArray *roots, const SlReadOptions *options, SlJob *job, GError **error)
{
  const SlNamedFile *first = &g_array_index (roots, SlNamedFile, 0);
  g_autofree char *name = g_strconcat (first->name, roots->len > 1 ? ", …" : "", NULL);
  g_autoptr (SlBuildFolder) self = sl_build_folder_new (name, sl_build_new ());

  if (roots->len == 1)
    read_log (self, first, job);
  sl_read_options_copy (&self->options, options);
  self->files = sl_json_files_find (roots, self->problems, job);
  read_files (self, roots->len == 1, job);
  if (!sl_job_check (job, error))
    return NULL;
  sl_build_finish (self->build);
  if (sl_build_get_compiles (self->build)->len > 0)
    return g_steal_pointer (&self);
  explain_emptiness (self, error);
  return NULL;
}

SlBuildFolder *
sl_build_folder_ref (SlBuildFolder *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_folder (gpointer data)
{
  SlBuildFolder *self = data;

  g_free (self->name);
  sl_build_unref (self->build);
  g_clear_pointer (&self->files, g_array_unref);
  g_clear_object (&self->log);
  sl_problems_free (self->problems);
  sl_read_options_clear (&self->options);
}

void
sl_build_folder_unref (SlBuildFolder *self)
{
  g_atomic_rc_box_release_full (self, clear_folder);
}

gboolean
sl_roots_are_build (const GArray *roots, const SlReadOptions *options)
{
  for (guint i = 0; i < roots->len; i++)
    if (sl_file_is_folder (g_array_index (roots, SlNamedFile, i).file))
      return TRUE;
  for (guint i = 0; roots->len > 1 && i < roots->len; i++)
    {
      const SlNamedFile *root = &g_array_index (roots, SlNamedFile, i);
      g_autoptr (SlTrace) trace = NULL;

      /* A pipe can be read only once. */
      if (g_file_query_file_type (root->file, G_FILE_QUERY_INFO_NONE, NULL) ==
              G_FILE_TYPE_REGULAR &&
          (trace = load (root, options, NULL)) != NULL)
        return sl_trace_has_producer (trace, &sl_producer_clang);
    }
  return FALSE;
}

static void
search_file (gsize index, guint worker, gpointer data)
{
  Search *self = data;
  SlBuildFolder *folder = self->folder;
  guint file = self->row->first_file + (guint) index;
  g_autoptr (SlTrace) trace = NULL;
  g_autoptr (GArray) found = NULL;

  sl_job_set_progress (self->job,
                       self->n_done++ / (self->row->last_file - self->row->first_file + 1.0));
  if (sl_job_is_cancelled (self->job) || sl_build_get_file_name (folder->build, file) == NULL ||
      (trace = load (&g_array_index (folder->files, SlNamedFile, file), &folder->options, NULL)) ==
          NULL)
    return;
  found = sl_build_find_occurrences (folder->build, self->subject, self->row, file, trace);
  pthread_mutex_lock (&self->lock);
  for (guint i = 0; i < found->len; i++)
    sl_ranking_offer (&self->found, &g_array_index (found, SlOccurrence, i));
  pthread_mutex_unlock (&self->lock);
}

GArray *
sl_build_folder_find_occurrences (SlBuildFolder *self,
                                  SlSubject subject,
                                  const SlBuildRow *row,
                                  SlJob *job)
{
  Search search = { self, job, .subject = subject, .row = row, .lock = PTHREAD_MUTEX_INITIALIZER };
  GArray *found = NULL;

  sl_ranking_init (&search.found, sizeof (SlOccurrence), SL_BUILD_MAX_OCCURRENCES,
                   sl_occurrence_compare);
  sl_parallel_for (row->last_file - row->first_file + 1, search_file, &search);
  if (!sl_job_is_cancelled (job))
    found = g_array_ref (sl_ranking_settle (&search.found));
  sl_ranking_clear (&search.found);
  pthread_mutex_destroy (&search.lock);
  return found;
}
