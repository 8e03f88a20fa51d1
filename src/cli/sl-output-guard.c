#include "cli/sl-output-guard.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "cli/sl-terminal.h"
#include "export/sl-save.h"
#include "views/sl-view-loading.h"

static gboolean
stat_regular (const char *path, int standard_fd, GStatBuf *status)
{
  return (g_str_equal (path, "-") ? fstat (standard_fd, status) : g_stat (path, status)) == 0 &&
         S_ISREG (status->st_mode);
}

static gboolean
is_among (const char *output, char **inputs)
{
  GStatBuf written;
  GStatBuf read;

  if (!stat_regular (output, STDOUT_FILENO, &written))
    return FALSE;
  for (; *inputs != NULL; inputs++)
    if (stat_regular (*inputs, STDIN_FILENO, &read) && read.st_dev == written.st_dev &&
        read.st_ino == written.st_ino)
      return TRUE;
  return FALSE;
}

static gboolean
is_named_by_view (const char *output, char **inputs)
{
  for (; *inputs != NULL; inputs++)
    {
      g_autoptr (SlViewFile) view =
          sl_argument_is_view (*inputs) ? sl_view_file_read (*inputs, "", NULL, NULL) : NULL;

      if (view == NULL)
        continue;
      sl_view_file_locate (view, NULL, NULL);
      for (guint i = 0; i < view->ingredients->len; i++)
        if (is_among (
                output,
                (char *[]){ g_array_index (view->ingredients, SlIngredient, i).file->path, NULL }))
          return TRUE;
    }
  return FALSE;
}

static char *
dup_name (const char *output)
{
  return g_str_equal (output, "-") ? g_strdup (_ ("standard output"))
                                   : g_filename_display_name (output);
}

gboolean
sl_output_guard_all (const char *output, char **inputs)
{
  g_autofree char *name = dup_name (output);

  if (!is_among (output, inputs) && !is_named_by_view (output, inputs))
    return TRUE;
  sl_terminal_say (_ ("%s: nothing was written, because this file is also an input. Name another "
                      "output"),
                   name);
  return FALSE;
}

/* NULL if it cannot be read, which loading will explain. */
static const SlFormat *
find_format (const char *path, const SlReadOptions *options)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (SlInput) input = sl_input_open (file, "", options->encoding, NULL, NULL);

  return input != NULL ? sl_format_choose (input, options, NULL) : NULL;
}

gboolean
sl_output_guard_save (const char *output, char **inputs, const SlReadOptions *options)
{
  const SlFormat *saved = sl_save_makes_page (output) ? &sl_format_catapult_html : &sl_format_json;
  g_autofree char *name = dup_name (output);
  const SlFormat *format;

  /* A descriptor is written in place, which would mix the old text with the new. And only a view
   * can take the place of a view. */
  if (sl_output_find_descriptor (output) >= 0 || is_named_by_view (output, inputs) ||
      sl_save_makes_view (output, NULL) != sl_argument_is_view (output))
    return sl_output_guard_all (output, inputs);
  if (sl_save_makes_view (output, NULL))
    return TRUE;
  if (!is_among (output, inputs) || (format = find_format (output, options)) == NULL)
    return TRUE;
  if (format == saved && sl_save_find_loss (output, NULL, NULL) == SL_LOSES_VIEWER)
    sl_terminal_say (
        _ ("%s: another program made this page, and saving over it removes its viewer"), name);
  if (format == saved)
    return TRUE;
  sl_terminal_say (_ ("%s: nothing was written, because this file is an input of another format "
                      "(%s). Name another output"),
                   name, _ (format->title));
  return FALSE;
}
