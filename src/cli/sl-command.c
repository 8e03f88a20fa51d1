#include "cli/sl-command.h"

#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "cli/sl-format-options.h"
#include "cli/sl-terminal.h"
#include "model/sl-moments.h"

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
  if (!g_option_context_parse_strv (context, &self->arguments, &error))
    {
      sl_invocation_refuse (self, "%s", error->message);
      return FALSE;
    }
  if (self->files == NULL)
    self->files = g_new0 (char *, 1);
  return TRUE;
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
  g_free (self->from);
  g_free (self->to);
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

gboolean
sl_invocation_get_range (SlInvocation *self, SlTrace *trace, SlRange *range)
{
  SlRange whole = sl_trace_get_range (trace);
  g_autoptr (GError) error = NULL;

  *range = SL_RANGE_ALL;
  if ((self->from != NULL && !sl_trace_parse_time (trace, self->from, &range->start, &error)) ||
      (self->to != NULL && !sl_trace_parse_time (trace, self->to, &range->end, &error)))
    sl_invocation_refuse (self, "%s", error->message);
  else if (range->start >= range->end)
    sl_invocation_refuse (self, _ ("--from must come before --to"));
  else if (range->start > whole.end || range->end < whole.start)
    {
      g_autofree char *start = sl_trace_format_time (trace, whole.start);
      g_autofree char *end = sl_trace_format_time (trace, whole.end);

      sl_invocation_refuse (self, _ ("the range lies outside the trace, which runs from %s to %s"),
                            start, end);
    }
  else
    return TRUE;
  return FALSE;
}

gboolean
sl_invocation_get_lanes (SlInvocation *self, SlTrace *trace, const char *pattern, SlLaneSet **lanes)
{
  *lanes = sl_lane_set_new_matching (trace, pattern);
  if (*lanes == NULL || g_hash_table_size (*lanes) > 0)
    return TRUE;
  sl_invocation_refuse (self, _ ("no lane matches “%s”"), pattern);
  return FALSE;
}
