#include "cli/sl-build-report.h"

#include "analysis/sl-advice.h"
#include "analysis/sl-figures.h"
#include "base/sl-strings.h"
#include "cli/sl-terminal.h"
#include "cli/sl-text-table.h"

#define MAX_CHAINS 3

typedef struct
{
  SlBuild *build;
  SlAxis axis;
  guint top;
  GString *out;
} Report;

static void
take_time (const Report *self, SlTextTable *table, SlTimeSum time)
{
  sl_text_table_take (table, sl_time_format_cell (self->axis, time));
}

static void
write_section (const Report *self, SlTextTable *table, const char *title, const char *advice)
{
  sl_text_table_write_section (table, title, advice, sl_terminal_get_width (), self->out);
}

static void
write_share (const Report *self, const char *label, SlTimeSum time)
{
  g_autofree char *amount = sl_time_format (self->axis, time);
  g_autofree char *share = sl_format_share (time, sl_build_get_sums (self->build)->compile);

  sl_text_append_fact (self->out, label, g_strdup_printf ("%s (%s)", amount, share));
}

static void
write_summary (const Report *self, const SlBuildFolder *folder)
{
  const SlCompile *sums = sl_build_get_sums (self->build);
  g_autofree char *name =
      sl_printable (folder != NULL ? folder->name : sl_build_get_file_name (self->build, 0), -1);

  g_string_append_printf (self->out, "%s\n", name);
  if (folder != NULL)
    sl_text_append_fact (self->out, _ ("Time traces"),
                         sl_format_count (sl_build_get_compiles (self->build)->len));
  if (folder != NULL && folder->n_passed_over > 0)
    sl_text_append_fact (self->out, _ ("Other JSON files"),
                         sl_format_count (folder->n_passed_over));
  if (folder != NULL && folder->n_damaged > 0)
    sl_text_append_fact (self->out, _ ("With warnings"), sl_format_count (folder->n_damaged));
  sl_text_append_fact (self->out, _ ("Size"), g_format_size (sums->size));
  sl_text_append_fact (self->out, _ ("Events read"), sl_format_count (sums->events));
  sl_text_append_fact (self->out, _ ("Compile time"), sl_time_format (self->axis, sums->compile));
  write_share (self, _ ("Frontend"), sums->frontend);
  write_share (self, _ ("Backend"), sums->backend);
  write_share (self, _ ("In headers"), sums->headers);
  write_share (self, _ ("In templates"), sums->templates);
  sl_text_append_fact (self->out, _ ("Instantiations"), sl_format_count (sums->template_count));
}

static void
write_files (const Report *self)
{
  const char *titles[] = { _ ("Compile"), _ ("Frontend"), _ ("Backend"), _ ("File"), NULL };
  g_autoptr (SlTextTable) table = sl_text_table_new (titles);
  const GArray *compiles = sl_build_get_compiles (self->build);

  for (guint i = 0; i < MIN (compiles->len, self->top); i++)
    {
      const SlCompile *compile = &g_array_index (compiles, SlCompile, i);

      take_time (self, table, compile->compile);
      take_time (self, table, compile->frontend);
      take_time (self, table, compile->backend);
      sl_text_table_take (table, g_strdup (compile->name));
    }
  write_section (self, table, _ ("Slowest files"), _ (SL_ADVICE_FILES));
}

static void
take_chains (const Report *self, SlTextTable *table, const SlBuildRow *header)
{
  const GPtrArray *chains = sl_build_get_chains (self->build, header);

  for (guint i = 0; i < MIN (chains->len, MAX_CHAINS); i++)
    {
      const SlChain *chain = chains->pdata[i];
      g_autofree char *path = sl_chain_describe (chain);
      g_autofree char *count = sl_format_count (chain->count);

      for (guint column = 0; column < 4; column++)
        sl_text_table_take (table, g_strdup (""));
      sl_text_table_take (table, g_strdup_printf ("  %s× %s", count, path));
    }
}

static SlTextTable *
tabulate (const Report *self, SlSubject subject, const GArray *rows)
{
  const char *titles[] = {
    _ ("Total"), _ ("Self"), _ ("Count"), _ ("Mean"), sl_subject_get_label (subject), NULL
  };
  SlTextTable *table = sl_text_table_new (titles);

  for (guint i = 0; i < MIN (rows->len, self->top); i++)
    {
      const SlBuildRow *row = &g_array_index (rows, SlBuildRow, i);

      take_time (self, table, row->cost.total);
      take_time (self, table, row->cost.self);
      sl_text_table_take (table, sl_format_count (row->cost.count));
      take_time (self, table, sl_mean (self->axis, row->cost.total, row->cost.count));
      sl_text_table_take (table, g_strdup (row->name));
      if (subject == SL_SUBJECT_HEADER)
        take_chains (self, table, row);
    }
  return table;
}

static void
write_subject (const Report *self, SlSubject subject)
{
  g_autoptr (SlTextTable) table =
      tabulate (self, subject, sl_build_get_rows (self->build, subject));

  write_section (self, table, sl_subject_get_title (subject), sl_subject_get_advice (subject));
}

static void
write_most_frequent (const Report *self)
{
  g_autoptr (GArray) rows = sl_build_dup_most_frequent (self->build, SL_SUBJECT_TEMPLATE);
  g_autoptr (SlTextTable) table = tabulate (self, SL_SUBJECT_TEMPLATE, rows);

  write_section (self, table, _ ("Most frequent templates"), NULL);
}

static void
write_slowest (const Report *self, gboolean has_files)
{
  const char *titles[] = { _ ("Duration"), _ ("Self"), _ ("Template"), NULL };
  g_autoptr (SlTextTable) table = sl_text_table_new (titles);
  const GArray *slowest = sl_build_get_slowest_instantiations (self->build);

  for (guint i = 0; i < MIN (slowest->len, self->top); i++)
    {
      const SlOccurrence *one = &g_array_index (slowest, SlOccurrence, i);
      g_autofree char *file = g_path_get_basename (sl_build_get_file_name (self->build, one->file));

      take_time (self, table, one->range.end - one->range.start);
      take_time (self, table, one->self);
      sl_text_table_take (table, has_files ? g_strdup_printf ("%s (%s)", one->name, file)
                                           : g_strdup (one->name));
    }
  write_section (self, table, _ ("Slowest single instantiations"), NULL);
}

void
sl_build_report_write (SlBuild *build, const SlBuildFolder *folder, guint top, GString *out)
{
  Report self = { build, sl_build_get_axis (build), top, out };

  write_summary (&self, folder);
  if (folder != NULL)
    write_files (&self);
  write_subject (&self, SL_SUBJECT_EVENT);
  write_subject (&self, SL_SUBJECT_HEADER);
  write_subject (&self, SL_SUBJECT_TEMPLATE_FAMILY);
  write_subject (&self, SL_SUBJECT_TEMPLATE);
  write_most_frequent (&self);
  write_slowest (&self, folder != NULL);
  write_subject (&self, SL_SUBJECT_FUNCTION);
  write_subject (&self, SL_SUBJECT_FUNCTION_FAMILY);
}
