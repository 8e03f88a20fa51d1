#include "views/sl-view-file.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/sl-error.h"
#include "base/sl-strings.h"
#include "io/sl-file-identity.h"
#include "io/sl-output.h"
#include "views/sl-fields.h"

#define VERSION_KEY "spanlane_view"
#define VERSION 1
#define MAX_SIZE ((gsize) 64 << 20)
#define PAGE_MARK "\n<meta name=\"spanlane-view\" content=\""

SlViewFile *
sl_view_file_parse (GString *text, const char *name, const char *folder)
{
  SlViewFile *self = g_new (SlViewFile, 1);
  g_autoptr (JsonObject) object = NULL;
  SlFields root;

  *self = (SlViewFile){ g_strdup (name),      g_strdup (folder),  sl_ingredients_new (),
                        sl_view_state_new (), sl_problems_new (), FALSE };
  object = sl_salvage (text, name, self->problems);
  root = (SlFields){ object, name, self->problems };
  if (sl_fields_get_number (root, VERSION_KEY, 1, G_MAXINT64, VERSION) > VERSION)
    sl_problems_add (self->problems, name,
                     _ ("a newer Spanlane saved this view, so some of it may be missing"), NULL, 1);
  sl_fields_read_inputs (root, folder, self->ingredients);
  sl_fields_read_state (root, self->state);
  return self;
}

void
sl_view_file_free (SlViewFile *self)
{
  g_free (self->name);
  g_free (self->folder);
  g_array_unref (self->ingredients);
  g_clear_pointer (&self->state, sl_view_state_free);
  sl_problems_free (self->problems);
  g_free (self);
}

char *
sl_view_file_format (const GArray *ingredients, const SlViewState *state, const char *folder)
{
  g_autoptr (JsonObject) root = json_object_new ();
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), root);
  g_autofree char *text = NULL;

  sl_field_put_number (root, VERSION_KEY, VERSION);
  if (ingredients != NULL)
    sl_fields_write_inputs (root, folder, ingredients);
  sl_fields_write_state (root, state);
  text = json_to_string (node, TRUE);
  return g_strconcat (text, "\n", NULL);
}

static SlInput *
open_regular (const char *path, SlJob *job)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return sl_path_is_lasting_file (path) ? sl_input_open (file, path, NULL, job, NULL) : NULL;
}

gboolean
sl_path_is_view (const char *path)
{
  const char *extension = strrchr (path, '.');
  g_autoptr (SlInput) input = NULL;

  if (extension != NULL && g_ascii_strcasecmp (extension, SL_VIEW_EXTENSION) == 0)
    return !g_file_test (path, G_FILE_TEST_IS_DIR);
  return (input = open_regular (path, NULL)) != NULL && !sl_input_is_archive (input) &&
         g_regex_match_simple ("^\\s*{\\s*\"" VERSION_KEY "\"", sl_input_get_head (input).data,
                               G_REGEX_RAW, 0);
}

/* A link to a view leads to the folder that its paths count from. */
static char *
dup_folder (const char *path)
{
  g_autofree char *real = realpath (path, NULL);
  g_autofree char *lasting = sl_path_dup_lasting (real != NULL ? real : path);

  return g_path_get_dirname (lasting);
}

SlViewFile *
sl_view_file_read (const char *path, const char *name, SlJob *job, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (SlInput) input = sl_input_open (file, name, NULL, job, error);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *folder = dup_folder (path);

  return input != NULL && sl_input_read_all (input, text, MAX_SIZE, job, error)
             ? sl_view_file_parse (text, name, folder)
             : NULL;
}

/* The first that is no longer as it was read, or NULL. */
static const char *
find_stale (const GArray *ingredients)
{
  for (guint i = 0; i < ingredients->len; i++)
    {
      const SlProvenance *file = g_array_index (ingredients, SlIngredient, i).file;
      g_autofree char *fingerprint = sl_path_dup_fingerprint (file->path);

      if (g_strcmp0 (fingerprint, file->fingerprint) != 0)
        return file->path;
    }
  return NULL;
}

/* NULL if neither the trace's own files nor @copy can be read again. */
static GArray *
choose_ingredients (SlTrace *trace, const char *copy, SlProblems *warnings)
{
  g_autoptr (GArray) ingredients = sl_ingredients_of (trace);
  g_autoptr (GFile) file = copy != NULL ? g_file_new_for_path (copy) : NULL;
  g_autoptr (SlProvenance) stand_in = sl_provenance_new_for_file (file, &(SlReadOptions){ 0 });
  const char *stale = ingredients != NULL ? find_stale (ingredients) : NULL;
  gboolean has_results = sl_trace_find_results (trace) != NULL;
  g_autofree char *name = sl_trace_dup_name (trace);

  if (stand_in != NULL && (ingredients == NULL || stale != NULL || has_results))
    {
      GArray *only = sl_ingredients_new ();

      sl_ingredients_add (only, stand_in);
      return only;
    }
  if (stale != NULL)
    sl_problems_add (warnings, stale,
                     _ ("it has changed or moved since it was read. Save the trace too, and then "
                        "the view again"),
                     NULL, 1);
  else if (has_results)
    sl_problems_add (warnings, name,
                     _ ("the lanes of queries are in no file. To keep them, save the trace too, "
                        "and then the view again"),
                     NULL, 1);
  return g_steal_pointer (&ingredients);
}

static gboolean
is_among (const char *path, const GArray *ingredients)
{
  GStatBuf output;
  GStatBuf input;

  for (guint i = 0; i < ingredients->len && g_stat (path, &output) == 0; i++)
    if (g_stat (g_array_index (ingredients, SlIngredient, i).file->path, &input) == 0 &&
        input.st_dev == output.st_dev && input.st_ino == output.st_ino)
      return TRUE;
  return FALSE;
}

gboolean
sl_view_file_write (SlTrace *trace,
                    const SlViewState *state,
                    const char *copy,
                    const char *path,
                    SlProblems *warnings,
                    SlJob *job,
                    GError **error)
{
  g_autoptr (GArray) ingredients = choose_ingredients (trace, copy, warnings);
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *folder = dup_folder (path);
  g_autofree char *text = sl_view_file_format (ingredients, state, folder);
  g_autoptr (SlOutput) output = NULL;

  if (ingredients == NULL)
    g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
                 _ ("%s: a view names local files, and this trace did not come from one. Save the "
                    "trace first, or save a web page, which holds both"),
                 name);
  else if (is_among (path, ingredients))
    g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
                 _ ("%s: nothing was saved, because the view would replace its own trace"), name);
  else
    return (output = sl_output_open (path, job, error)) != NULL &&
           sl_output_write (output, text, strlen (text), error) && sl_output_commit (output, error);
  return FALSE;
}

char *
sl_view_state_dup_page_line (const SlViewState *state)
{
  g_autofree char *text = sl_view_file_format (NULL, state, NULL);
  g_autofree char *letters = g_base64_encode ((const guchar *) text, strlen (text));

  return g_strconcat (&PAGE_MARK[1], letters, "\">\n", NULL);
}

/* NULL if @input does not start as our pages do. */
static char *
dup_page_letters (SlInput *input)
{
  for (gsize size = SL_INPUT_HEAD_SIZE; size <= MAX_SIZE && sl_input_widen_head (input, size, NULL);
       size *= 4)
    {
      const char *head = sl_input_get_head (input).data;
      const char *mark =
          g_str_has_prefix (head, "<!DOCTYPE html>") ? strstr (head, PAGE_MARK) : NULL;
      const char *start = mark != NULL ? mark + strlen (PAGE_MARK) : NULL;

      if (start == NULL)
        break;
      if (strchr (start, '"') != NULL || sl_input_head_is_all (input))
        return g_strndup (start, strcspn (start, "\""));
    }
  return NULL;
}

SlViewState *
sl_view_state_read_page (const char *path, SlJob *job)
{
  g_autoptr (SlInput) input = open_regular (path, job);
  g_autofree char *letters =
      input != NULL && !sl_input_is_archive (input) ? dup_page_letters (input) : NULL;
  g_autofree guchar *bytes = NULL;
  g_autoptr (GString) text = NULL;
  g_autoptr (SlViewFile) view = NULL;
  gsize length;

  if (letters == NULL)
    return NULL;
  bytes = g_base64_decode (letters, &length);
  text = g_string_new_len ((const char *) bytes, (gssize) length);
  view = sl_view_file_parse (text, path, NULL);
  return g_steal_pointer (&view->state);
}
