#include "analysis/build/sl-saved-report.h"

#include <glib/gi18n.h>

#include "analysis/build/sl-build-private.h"
#include "base/sl-decimal.h"
#include "base/sl-error.h"
#include "base/sl-memory.h"

#define ANY_COST G_MAXINT64

typedef struct
{
  SlBuild *build;
  GHashTable *members; /* from a key to its SlSlice */
  GHashTable *files;   /* the names that were put */
  gint64 top;
  gboolean is_sound;
} Reading;

typedef SlTimeSum (*RowReader) (Reading *self, SlSlice row, SlSubject subject);

gboolean
sl_input_is_saved_report (SlInput *input)
{
  const char *head = sl_input_get_head (input).data;

  return *sl_json_skip_space (head) == '{' && strstr (head, "\"compile_time\"") != NULL &&
         strstr (head, "\"backend_time\"") != NULL && strstr (head, "\"traceEvents\"") == NULL &&
         strstr (head, "\"ph\"") == NULL;
}

static SlSlice
get (const Reading *self, const char *key)
{
  const SlSlice *value = g_hash_table_lookup (self->members, key);

  return value != NULL ? *value : (SlSlice){ 0 };
}

static gint64
read_number (Reading *self, SlSlice value)
{
  gint64 number = 0;

  self->is_sound &= value.data != NULL &&
                    sl_decimal_parse (value.data, value.length, 0, &number) == SL_DECIMAL_OK &&
                    number >= 0;
  return MAX (number, 0);
}

static gint64
read_figure (Reading *self, SlSlice row, const char *key)
{
  return read_number (self, sl_json_get_member (row, key));
}

static char *
dup_text (Reading *self, SlSlice row, const char *key)
{
  SlSlice value = sl_json_get_member (row, key);

  self->is_sound &= sl_json_is_string (value);
  return sl_json_is_string (value) ? sl_json_dup_text (value) : g_strdup ("");
}

static SlTimeSum
read_cost (Reading *self, SlSlice row, SlSubject subject)
{
  g_autofree char *name = dup_text (self, row, "name");
  SlCost cost = { (guint64) read_figure (self, row, "count"), read_figure (self, row, "total"),
                  read_figure (self, row, "self") };

  sl_build_put_row (self->build, subject, name, cost);
  return cost.total;
}

static SlTimeSum
read_include (Reading *self, SlSlice row, SlSubject subject)
{
  g_autofree char *includer = dup_text (self, row, "includer");
  g_autofree char *header = dup_text (self, row, "header");
  g_autofree char *file = dup_text (self, row, "slowest_file");
  SlInclude include = { *includer != '\0' ? includer : NULL, header, .file = file,
                        .self = read_figure (self, row, "self"),
                        .n_files = (guint) read_figure (self, row, "files") };

  sl_build_put_include (self->build, include);
  return include.self;
}

static SlTimeSum
read_file (Reading *self, SlSlice row, SlSubject subject)
{
  SlCompile compile = { dup_text (self, row, "name"),
                        .compile = read_figure (self, row, "compile_time") };

  sl_build_put_compile (self->build, SL_AXIS_TIME, compile);
  g_hash_table_add (self->files, (char *) compile.name);
  return compile.compile;
}

/* A folder's lanes are its files, and --top leaves them whole. */
static SlTimeSum
read_lane (Reading *self, SlSlice row, SlSubject subject)
{
  g_autofree char *name = dup_text (self, row, "name");

  if (!g_hash_table_contains (self->files, name))
    sl_build_put_compile (self->build, SL_AXIS_TIME,
                          (SlCompile){ name, .compile = read_figure (self, row, "busy") });
  return 0;
}

/* Returns what a row that the list lacks may have cost. */
static SlTimeSum
read_list (Reading *self, const char *key, RowReader read_row, SlSubject subject)
{
  SlTimeSum last = ANY_COST;
  gint64 count = 0;
  SlJsonIter iter;
  SlSlice name;
  SlSlice row;

  if (!sl_json_is_array (get (self, key)))
    return ANY_COST;
  for (sl_json_iter_init (&iter, get (self, key)); sl_json_iter_next (&iter, &name, &row); count++)
    last = read_row (self, row, subject);
  return count >= self->top ? last : 0;
}

static void
read_members (Reading *self)
{
  SlBuild *build = self->build;
  gint64 n_files = read_number (self, get (self, "files"));

  self->top = get (self, "top").data != NULL ? read_number (self, get (self, "top")) : G_MAXINT64;
  for (SlSubject subject = 0; subject < SL_N_SUBJECTS; subject++)
    build->floors[subject] = read_list (self, sl_subject_get_list_id (subject), read_cost, subject);
  build->include_floor = read_list (self, "includes", read_include, 0);
  read_list (self, "slowest_files", read_file, 0);
  if (build->compiles->len < n_files && get (self, "other_files").data != NULL)
    read_list (self, "lanes", read_lane, 0);
  build->axis = SL_AXIS_TIME;
  build->sums.compile = read_number (self, get (self, "compile_time"));
  build->sums.headers = read_number (self, get (self, "header_time"));
  build->sums.backend = read_number (self, get (self, "backend_time"));
  self->is_sound &=
      sl_json_text_equal (get (self, "unit"), "ns") && build->compiles->len == n_files;
  sl_build_settle (build);
}

/* Earlier releases say only that there were warnings. */
static gboolean
had_losses (const Reading *self)
{
  SlSlice count =
      get (self, get (self, "has_losses").data != NULL ? "has_losses" : "files_with_warnings");

  return count.data != NULL && !sl_slice_equal (count, "0");
}

static gboolean
split (GString *text, const char *name, GHashTable *members, GError **error)
{
  SlSlice all = sl_json_pad_string (text);
  SlJsonLexer lexer = { .end = all.data + all.length };
  const char *start = sl_json_skip_space (all.data);
  const char *end = sl_json_skip_value (&lexer, start);
  guint line = 1;
  SlJsonIter iter;
  SlSlice key;
  SlSlice value;

  if (end == NULL)
    {
      for (const char *p = all.data; p < lexer.error_at; p++)
        line += *p == '\n';
      g_set_error (
          error, SL_ERROR, SL_ERROR_INVALID,
          _ ("%s:%u: this report is cut off or damaged. Make it again with analyze --json"), name,
          line);
      return FALSE;
    }
  for (sl_json_iter_init (&iter, (SlSlice){ start, (gsize) (end - start) });
       sl_json_iter_next (&iter, &key, &value);)
    g_hash_table_insert (members, sl_json_dup_text (key), g_memdup2 (&value, sizeof value));
  return TRUE;
}

SlBuildFolder *
sl_saved_report_read (SlInput *input, SlJob *job, GError **error)
{
  const char *name = sl_input_get_name (input);
  g_autoptr (SlBuildFolder) folder = sl_build_folder_new (name, sl_build_new ());
  g_autoptr (GHashTable) members = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  Reading self = { folder->build, members, files, .is_sound = TRUE };

  if (!sl_input_read_all (input, text, sl_memory_get_limit () / 4, job, error) ||
      !split (text, name, members, error))
    return NULL;
  read_members (&self);
  sl_input_report (input, folder->problems);
  if (had_losses (&self))
    sl_problems_add_loss (folder->problems, name,
                          _ ("this is the report of a build with damaged traces"), NULL, 1);
  if (self.is_sound)
    return g_steal_pointer (&folder);
  g_set_error (
      error, SL_ERROR, SL_ERROR_INVALID,
      _ ("%s: this report lacks some of its files or figures. Make it again with analyze --json"),
      name);
  return NULL;
}
