#include "cli/sl-command.h"

#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "cli/sl-format-options.h"
#include "cli/sl-terminal.h"

static gboolean
parse_unit (const char *option, const char *value, gpointer data, GError **error)
{
  if (sl_unit_parse (value, &((SlInvocation *) data)->read.time_base.unit))
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--unit takes ns, us, ms, s, min, h, d or cycles, not “%s”"), value);
  return FALSE;
}

static gboolean
parse_clock (const char *option, const char *value, gpointer data, GError **error)
{
  if (sl_clock_parse (value, &((SlInvocation *) data)->read.time_base.clock_hz))
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--clock takes a rate such as 1.8GHz or 800MHz, not “%s”"), value);
  return FALSE;
}

/* SQL that begins with a comment would pass for an option. */
static void
take_commented_text (SlInvocation *self)
{
  for (char **word = self->arguments; self->takes_text && self->text == NULL && *word != NULL;
       word++)
    if (g_str_has_prefix (*word, "--") && strchr (*word, '\n') != NULL)
      {
        self->text = *word;
        memmove (word, word + 1, g_strv_length (word) * sizeof (char *));
      }
}

static gboolean
parse (SlInvocation *self, const GOptionEntry *entries, const GOptionEntry *more)
{
  const GOptionEntry common[] = {
    { "encoding", 0, 0, G_OPTION_ARG_STRING, &self->read.encoding,
      N_ ("The input's encoding, if it is not UTF-8"), N_ ("NAME") },
    { "unit", 0, 0, G_OPTION_ARG_CALLBACK, parse_unit,
      N_ ("What the input's numbers mean: ns, us, ms, s, min, h, d or cycles"), N_ ("UNIT") },
    { "clock", 0, 0, G_OPTION_ARG_CALLBACK, parse_clock,
      N_ ("Turn cycles into time at this rate, such as 1.8GHz"), N_ ("RATE") },
    { "from", 0, 0, G_OPTION_ARG_STRING, &self->from,
      N_ ("Start at this time, such as 1500us, 2026-03-01, or +100ms from the trace's start"),
      N_ ("TIME") },
    { "to", 0, 0, G_OPTION_ARG_STRING, &self->to, N_ ("Stop at this time"), N_ ("TIME") },
    { "lanes", 0, 0, G_OPTION_ARG_STRING, &self->lanes,
      N_ ("Only the lanes whose process or name matches"), N_ ("PATTERN") },
    { "filter", 0, 0, G_OPTION_ARG_STRING, &self->filter_text,
      N_ ("Only the intervals that match, as in 'gemm category:kernel duration>1ms args.stream:7'"),
      N_ ("TEXT") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree char *usage = g_strdup_printf ("%s %s", "spanlane-cli", self->command->name);
  g_autoptr (GOptionContext) context = g_option_context_new (_ (self->command->parameters));
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, self, NULL);
  g_autoptr (GError) error = NULL;

  g_set_prgname (usage);
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_group_add_entries (group, entries);
  if (more != NULL)
    g_option_group_add_entries (group, more);
  sl_format_options_add (group);
  g_option_group_add_entries (group, common);
  g_option_context_set_main_group (context, group);
  g_option_context_set_summary (context, _ (self->command->summary));
  take_commented_text (self);
  if (!g_option_context_parse_strv (context, &self->arguments, &error))
    {
      sl_invocation_refuse (self, "%s", error->message);
      return FALSE;
    }
  if (self->files == NULL)
    self->files = g_new0 (char *, 1);
  if (self->takes_text && self->text == NULL && (self->text = self->files[0]) != NULL)
    memmove (self->files, self->files + 1, g_strv_length (self->files) * sizeof (char *));
  if (self->filter_text != NULL && *g_strstrip (self->filter_text) != '\0' &&
      (self->filter = sl_filter_parse (self->filter_text, 0, &error)) == NULL)
    sl_invocation_point_out (self, self->filter_text, error);
  return error == NULL;
}

gboolean
sl_invocation_parse (SlInvocation *self, const GOptionEntry *entries)
{
  return parse (self, entries, NULL);
}

/* Whether it is in cycles or in time must suit the trace, which is not read yet. */
static gboolean
check_offsets (SlInvocation *self)
{
  g_autoptr (GError) error = NULL;
  gint64 ticks;

  if (g_strv_length (self->offsets) + 1 != g_strv_length (self->files))
    {
      sl_invocation_refuse (self, _ ("give --offset once for each file after the first"));
      return FALSE;
    }
  for (char **offset = self->offsets; *offset != NULL && error == NULL; offset++)
    if (!sl_time_parse (*offset, SL_AXIS_CYCLES, &ticks, NULL) &&
        !sl_time_parse (*offset, SL_AXIS_TIME, &ticks, &error))
      sl_invocation_refuse (self, "%s", error->message);
  return error == NULL;
}

gboolean
sl_invocation_parse_files (SlInvocation *self, const GOptionEntry *entries, gboolean needs_file)
{
  const GOptionEntry combining[] = {
    { "align-start", 0, 0, G_OPTION_ARG_NONE, &self->align_start,
      N_ ("Let every file start when the first does"), NULL },
    { "offset", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->offsets,
      N_ ("Move a file by this time; give it once for each file after the first"), N_ ("TIME") },
    G_OPTION_ENTRY_NULL,
  };

  if (!parse (self, entries, combining))
    return FALSE;
  if (needs_file && self->files[0] == NULL)
    {
      sl_invocation_refuse (self, _ ("name a file, or - for standard input"));
      return FALSE;
    }
  return self->offsets == NULL || check_offsets (self);
}

void
sl_invocation_clear (SlInvocation *self)
{
  g_strfreev (self->arguments);
  g_strfreev (self->files);
  sl_read_options_clear (&self->read);
  g_free (self->text);
  g_free (self->from);
  g_free (self->to);
  g_free (self->lanes);
  g_free (self->filter_text);
  g_clear_pointer (&self->filter, sl_filter_unref);
  g_clear_pointer (&self->held_lanes, g_ptr_array_unref);
  g_clear_pointer (&self->held_items, g_ptr_array_unref);
  g_strfreev (self->offsets);
  g_clear_pointer (&self->view, sl_view_state_free);
  g_clear_pointer (&self->open_pipes, g_hash_table_unref);
}

SlExit
sl_invocation_refuse (SlInvocation *self, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  sl_terminal_say ("spanlane-cli %s: %s", self->command->name, message);
  sl_terminal_say (_ ("For the options, run: spanlane-cli %s --help"), self->command->name);
  return SL_EXIT_USAGE;
}

SlExit
sl_invocation_point_out (SlInvocation *self, const char *text, const GError *error)
{
  SlPassage place;

  if (!sl_mistake_get_place (error, &place))
    return sl_terminal_fail (error);
  sl_terminal_say ("spanlane-cli %s: %s", self->command->name, error->message);
  sl_terminal_mark (text, place);
  return SL_EXIT_USAGE;
}
