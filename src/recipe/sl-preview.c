#include "recipe/sl-preview.h"

#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "io/sl-archive.h"

#define MAX_CHARACTERS 80
#define N_CELLS_SHOWN 3

typedef struct
{
  SlPreview *preview;
  SlTableHead *head; /* NULL unless there are columns to map */
  SlMapping mapping;
} Study;

static char *
name_column (const SlTableHead *head, guint column)
{
  g_autofree char *cell = sl_row_dup (sl_table_head_get (head, 0), column);
  g_autofree char *shown = sl_shorten (cell, MAX_CHARACTERS);

  if (*shown == '\0')
    return g_strdup_printf (_ ("Column %u"), column + 1);
  if (sl_table_head_get_header (head) != NULL)
    return g_steal_pointer (&shown);
  /* Translators: %s is the column's first cell. */
  return g_strdup_printf (_ ("Column %u (%s)"), column + 1, shown);
}

static char *
list_cells (const SlMapping *mapping, guint column)
{
  guint first = mapping->header != NULL;
  GString *list = g_string_new (NULL);

  for (guint i = first; i < MIN (mapping->head->rows->len, first + N_CELLS_SHOWN); i++)
    {
      g_autofree char *cell = sl_row_dup (sl_table_head_get (mapping->head, i), column);
      g_autofree char *shown = sl_shorten (cell, MAX_CHARACTERS);

      g_string_append_printf (list, i > first ? "  |  %s" : "%s", shown);
    }
  return g_string_free (list, FALSE);
}

/* A name still finds its column after the table is saved with another beside it. */
static char *
refer_to_column (const SlRow *header, guint column)
{
  g_autofree char *name = header != NULL ? sl_row_dup (header, column) : g_strdup ("");

  if (column == SL_NO_COLUMN)
    return NULL;
  if (name[strspn (name, "0123456789")] != '\0' && sl_row_find (header, name) == column)
    return g_steal_pointer (&name);
  return g_strdup_printf ("%u", column + 1);
}

static void
adopt_proposal (SlPreview *self, const SlMapping *mapping)
{
  SlReadOptions *options = &self->options;
  gboolean is_open = !sl_read_options_has_columns (options) || mapping->missing != NULL;
  SlUnit unit = sl_time_columns_propose_unit (&mapping->times, mapping->head);
  SlDateOrder order = sl_time_columns_propose_order (&mapping->times, mapping->head);

  for (SlRole role = 0; role < SL_N_ROLES; role++)
    if (is_open || options->columns[role] != NULL)
      {
        self->proposal[role] = mapping->columns[role];
        g_free (options->columns[role]);
        options->columns[role] = refer_to_column (mapping->header, mapping->columns[role]);
      }
  self->has_dates = sl_time_columns_have_dates (&mapping->times);
  self->guesses_unit = options->time_base.unit == SL_UNIT_AUTO && unit != SL_UNIT_AUTO;
  self->guesses_date_order =
      options->date_order == SL_DATE_ORDER_UNKNOWN && order != SL_DATE_ORDER_UNKNOWN;
  if (self->guesses_unit)
    options->time_base.unit = unit;
  if (self->guesses_date_order)
    options->date_order = order;
}

static void
study_columns (Study *study, SlInput *input)
{
  SlPreview *self = study->preview;

  study->head = sl_format_find_table (self->options.format, input, &self->options);
  if (study->head == NULL)
    return;
  study->mapping = sl_mapping_propose (study->head, self->options.format);
  for (guint i = 0; i < sl_table_head_get (study->head, 0)->width; i++)
    {
      g_ptr_array_add (self->column_names, name_column (study->head, i));
      g_ptr_array_add (self->column_cells, list_cells (&study->mapping, i));
    }
  adopt_proposal (self, &study->mapping);
}

/* Returns whether the user has nothing to map in @input. */
static gboolean
study_input (SlInput *input, gboolean *is_used, gpointer data, GError **error)
{
  Study *study = data;
  SlPreview *self = study->preview;
  SlReadOptions open_minded = { .separator = self->options.separator,
                                .decimal_mark = self->options.decimal_mark };
  const SlFormat *detected = sl_format_choose (input, &open_minded, NULL);
  const SlFormat *format = self->options.format != NULL ? self->options.format : detected;
  gboolean is_member = is_used != NULL;

  if (is_member && (detected == NULL || detected->starts_table == NULL))
    return TRUE;
  self->detected = detected;
  if (format == NULL || format->propose_columns == NULL)
    return TRUE;
  self->options.format = format;
  study_columns (study, input);
  return FALSE;
}

/* An archive's options are those of its first table that needs any. */
static void
study_archive (Study *study, SlInput *input, SlJob *job)
{
  g_autoptr (SlProblems) ignored = sl_problems_new ();

  study->preview->detected = &sl_format_json;
  sl_archive_walk (input, study->preview->options.encoding, study_input, study, ignored, job, NULL);
}

static void
read_file (Study *study, GFile *file, const char *name, SlJob *job)
{
  SlPreview *self = study->preview;
  const char *encoding = self->options.encoding;
  g_autoptr (SlInput) input = sl_input_open (file, name, encoding, job, &self->error);
  gboolean is_archive = input != NULL && sl_input_is_archive (input);
  SlReadOptions options;

  if (is_archive)
    {
      study_archive (study, input, job);
      sl_input_free (input);
      input = sl_input_open (file, name, encoding, job, &self->error);
    }
  else if (input != NULL)
    study_input (input, NULL, study, NULL);
  options = self->options;
  options.max_rows = SL_PREVIEW_MAX_ROWS;
  if (input == NULL ||
      (self->trace = sl_load_input (input, &options, SL_LOAD_DEFAULT, job, &self->error)) == NULL)
    return;
  self->is_partial =
      ((const SlPart *) sl_trace_get_parts (self->trace)->pdata[0])->document->is_partial;
  self->entries = sl_preview_list_entries (
      self->trace, study->head != NULL && !is_archive ? &study->mapping : NULL);
}

SlPreview *
sl_preview_new (GFile *file, const char *name, const SlReadOptions *options, SlJob *job)
{
  SlPreview *self = g_new0 (SlPreview, 1);
  Study study = { .preview = self };

  sl_read_options_copy (&self->options, options);
  self->column_names = g_ptr_array_new_with_free_func (g_free);
  self->column_cells = g_ptr_array_new_with_free_func (g_free);
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    self->proposal[role] = SL_NO_COLUMN;
  read_file (&study, file, name, job);
  g_clear_pointer (&study.head, sl_table_head_free);
  if (self->options.format == NULL)
    self->options.format = self->detected;
  return self;
}

void
sl_preview_free (SlPreview *self)
{
  sl_read_options_clear (&self->options);
  g_ptr_array_unref (self->column_names);
  g_ptr_array_unref (self->column_cells);
  g_clear_pointer (&self->entries, g_array_unref);
  g_clear_error (&self->error);
  g_clear_object (&self->trace);
  g_free (self);
}
