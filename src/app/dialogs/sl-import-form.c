#include "app/dialogs/sl-import-form.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-entries.h"

typedef struct
{
  const char *label;
  const char *value;
} Choice;

static const Choice separators[] = {
  { N_ ("Automatic"), "" }, { N_ ("Comma"), "," }, { N_ ("Semicolon"), ";" },
  { N_ ("Tab"), "\t" },     { N_ ("Space"), " " }, { N_ ("Vertical bar"), "|" },
  { N_ ("Colon"), ":" },
};

static const Choice decimal_marks[] = {
  { N_ ("Automatic"), "" },
  { N_ ("Point (1.5)"), "." },
  { N_ ("Comma (1,5)"), "," },
};

static const Choice units[] = {
  [SL_UNIT_AUTO] = { .label = N_ ("Automatic") },  [SL_UNIT_NS] = { .label = N_ ("Nanoseconds") },
  [SL_UNIT_US] = { .label = N_ ("Microseconds") }, [SL_UNIT_MS] = { .label = N_ ("Milliseconds") },
  [SL_UNIT_S] = { .label = N_ ("Seconds") },       [SL_UNIT_MIN] = { .label = N_ ("Minutes") },
  [SL_UNIT_H] = { .label = N_ ("Hours") },         [SL_UNIT_D] = { .label = N_ ("Days") },
  [SL_UNIT_WEEKS] = { .label = N_ ("Weeks") },     [SL_UNIT_CYCLES] = { .label = N_ ("Cycles") },
};

static const Choice date_orders[] = {
  [SL_DATE_ORDER_UNKNOWN] = { .label = N_ ("Automatic") },
  [SL_DATE_ORDER_DMY] = { .label = N_ ("Day first") },
  [SL_DATE_ORDER_MDY] = { .label = N_ ("Month first") },
};

static const char *const role_titles[SL_N_ROLES] = {
  [SL_ROLE_PROCESS] = N_ ("_Process"),     [SL_ROLE_LANE] = N_ ("_Lane"),
  [SL_ROLE_NAME] = N_ ("_Name"),           [SL_ROLE_COLOR] = N_ ("Colour _By"),
  [SL_ROLE_START] = N_ ("_Start or Time"), [SL_ROLE_END] = N_ ("_End"),
  [SL_ROLE_DURATION] = N_ ("_Duration"),   [SL_ROLE_VALUE] = N_ ("Counter _Value"),
};

struct _SlImportForm
{
  AdwBin parent_instance;

  AdwComboRow *format;
  GtkLabel *description;
  AdwComboRow *unit;
  AdwComboRow *date_order;
  GtkWidget *clock;
  GtkWidget *columns;
  AdwComboRow *roles[SL_N_ROLES]; /* the first choice is none */
  AdwComboRow *encoding;
  AdwComboRow *separator;
  AdwComboRow *decimal_mark;

  SlReadOptions first; /* its columns count until the table's are known */
  gboolean has_format;
  gboolean has_mapping;
  gboolean guesses_unit; /* the row shows a proposal, which follows the columns */
  gboolean guesses_date_order;
  gboolean is_filling;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (SlImportForm, sl_import_form, ADW_TYPE_BIN)

static const SlFormat *
get_format (SlImportForm *self)
{
  return self->has_format ? sl_format_get (adw_combo_row_get_selected (self->format)) : NULL;
}

static void
show_rows_for_format (SlImportForm *self)
{
  const SlFormat *format = get_format (self);
  gboolean is_table = format != NULL && format->starts_table != NULL;

  gtk_label_set_text (self->description, format != NULL ? _ (format->description) : "");
  gtk_widget_set_visible (GTK_WIDGET (self->separator), is_table);
  gtk_widget_set_visible (GTK_WIDGET (self->decimal_mark), is_table);
  gtk_widget_set_visible (self->columns, is_table && format->propose_columns != NULL);
}

/* A column has one role among the numbers, and an end would override a duration. */
static void
drop_rivals (SlImportForm *self, SlRole chosen)
{
  guint column = adw_combo_row_get_selected (self->roles[chosen]);

  self->is_filling = TRUE;
  for (SlRole role = SL_ROLE_START; column > 0 && role < SL_N_ROLES; role++)
    if (role != chosen &&
        (adw_combo_row_get_selected (self->roles[role]) == column ||
         (MIN (role, chosen) == SL_ROLE_END && MAX (role, chosen) == SL_ROLE_DURATION)))
      adw_combo_row_set_selected (self->roles[role], 0);
  self->is_filling = FALSE;
}

static void
on_changed (SlImportForm *self, GParamSpec *pspec, gpointer row)
{
  if (self->is_filling)
    return;
  if (row == self->format || row == self->separator)
    self->has_mapping = FALSE;
  for (SlRole role = SL_ROLE_START; role < SL_N_ROLES; role++)
    if (row == self->roles[role])
      drop_rivals (self, role);
  self->guesses_unit &= row != self->unit;
  self->guesses_date_order &= row != self->date_order;
  if (row == self->format)
    {
      self->has_format = TRUE;
      show_rows_for_format (self);
      adw_combo_row_set_selected (self->unit, SL_UNIT_AUTO);
    }
  g_signal_emit (self, changed_signal, 0);
}

static void
set_format (SlImportForm *self, const SlFormat *format)
{
  for (guint i = 0; sl_format_get (i) != NULL; i++)
    if (sl_format_get (i) == format)
      {
        adw_combo_row_set_selected (self->format, i);
        self->has_format = TRUE;
      }
  show_rows_for_format (self);
}

static void
select_character (AdwComboRow *row, const Choice *choices, gsize n_choices, char wanted)
{
  for (guint i = 0; i < n_choices; i++)
    if (*choices[i].value == wanted)
      adw_combo_row_set_selected (row, i);
}

void
sl_import_form_set_options (SlImportForm *self, const SlReadOptions *options)
{
  g_autofree char *clock = options->time_base.clock_hz > 0
                               ? sl_clock_to_string (options->time_base.clock_hz)
                               : g_strdup ("");

  self->is_filling = TRUE;
  sl_read_options_copy (&self->first, options);
  set_format (self, options->format);
  adw_combo_row_set_selected (self->unit, options->time_base.unit);
  adw_combo_row_set_selected (self->date_order, options->date_order);
  gtk_editable_set_text (GTK_EDITABLE (self->clock), clock);
  select_character (self->separator, separators, G_N_ELEMENTS (separators), options->separator);
  select_character (self->decimal_mark, decimal_marks, G_N_ELEMENTS (decimal_marks),
                    options->decimal_mark);
  for (guint i = 0; i < g_list_model_get_n_items (adw_combo_row_get_model (self->encoding)); i++)
    if (g_strcmp0 (sl_encodings_get_name (i), options->encoding) == 0)
      adw_combo_row_set_selected (self->encoding, i);
  self->is_filling = FALSE;
}

gboolean
sl_import_form_get_options (SlImportForm *self, SlReadOptions *options)
{
  options->format = get_format (self);
  options->encoding =
      g_strdup (sl_encodings_get_name (adw_combo_row_get_selected (self->encoding)));
  options->separator = *separators[adw_combo_row_get_selected (self->separator)].value;
  options->decimal_mark = *decimal_marks[adw_combo_row_get_selected (self->decimal_mark)].value;
  if (!self->guesses_unit)
    options->time_base.unit = adw_combo_row_get_selected (self->unit);
  if (!self->guesses_date_order)
    options->date_order = adw_combo_row_get_selected (self->date_order);
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    if (!self->has_mapping)
      options->columns[role] = g_strdup (self->first.columns[role]);
    else if (adw_combo_row_get_selected (self->roles[role]) > 0)
      options->columns[role] =
          g_strdup_printf ("%u", adw_combo_row_get_selected (self->roles[role]));
  return sl_entry_read_clock (self->clock, &options->time_base.clock_hz);
}

static GtkStringList *
list_columns (const GPtrArray *names)
{
  /* Translators: no column has this role. */
  GtkStringList *list = gtk_string_list_new ((const char *[]){ _ ("None"), NULL });

  for (guint i = 0; i < names->len; i++)
    gtk_string_list_append (list, names->pdata[i]);
  return list;
}

static gboolean
lists_are_equal (GListModel *a, GListModel *b)
{
  guint length = g_list_model_get_n_items (a);

  if (b == NULL || length != g_list_model_get_n_items (b))
    return FALSE;
  for (guint i = 0; i < length; i++)
    if (!g_str_equal (gtk_string_list_get_string (GTK_STRING_LIST (a), i),
                      gtk_string_list_get_string (GTK_STRING_LIST (b), i)))
      return FALSE;
  return TRUE;
}

static void
follow_columns (SlImportForm *self, const SlPreview *preview)
{
  g_autoptr (GListModel) names = G_LIST_MODEL (list_columns (preview->column_names));
  gboolean is_new = !lists_are_equal (names, adw_combo_row_get_model (self->roles[0]));

  for (SlRole role = 0; role < SL_N_ROLES; role++)
    {
      guint column = preview->proposal[role];

      if (is_new)
        adw_combo_row_set_model (self->roles[role], names);
      adw_combo_row_set_selected (self->roles[role],
                                  column < preview->column_names->len ? column + 1 : 0);
    }
  if (preview->column_names->len > 0)
    sl_read_options_clear (&self->first);
  self->has_mapping = preview->column_names->len > 0;
}

static void
follow_choice (AdwComboRow *row, guint choice, gboolean is_guess)
{
  adw_combo_row_set_selected (row, choice);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (row), is_guess ? _ ("A guess") : "");
}

static void
show_detection (SlImportForm *self, const SlFormat *detected)
{
  g_autofree char *text = NULL;

  if (detected != NULL && detected != get_format (self))
    text = g_markup_printf_escaped (_ ("Detected: %s"), _ (detected->title));
  else
    text = g_strdup (detected != NULL ? _ ("Detected") : "");
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->format), text);
}

void
sl_import_form_follow (SlImportForm *self, const SlPreview *preview)
{
  const SlReadOptions *options = &preview->options;
  gboolean counts_cycles =
      options->time_base.unit == SL_UNIT_CYCLES ||
      (preview->trace != NULL && sl_trace_get_axis (preview->trace) == SL_AXIS_CYCLES);

  self->is_filling = TRUE;
  set_format (self, options->format);
  show_detection (self, preview->detected);
  if (options->format != NULL && options->format->propose_columns != NULL)
    follow_columns (self, preview);
  self->guesses_unit = preview->guesses_unit;
  self->guesses_date_order = preview->guesses_date_order;
  follow_choice (self->unit, options->time_base.unit, self->guesses_unit);
  follow_choice (self->date_order, options->date_order, self->guesses_date_order);
  gtk_widget_set_visible (GTK_WIDGET (self->date_order),
                          preview->has_dates && options->date_order != SL_DATE_ORDER_UNKNOWN);
  gtk_widget_set_visible (
      self->clock, counts_cycles || *gtk_editable_get_text (GTK_EDITABLE (self->clock)) != '\0');
  self->is_filling = FALSE;
}

static GtkWidget *
add_group (GtkWidget *page, const char *title)
{
  GtkWidget *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);

  gtk_box_append (GTK_BOX (page), group);
  return group;
}

/* Takes @model. */
static AdwComboRow *
add_combo (SlImportForm *self, GtkWidget *group, const char *title, GtkStringList *model)
{
  GtkWidget *row = g_object_new (ADW_TYPE_COMBO_ROW, "title", title, "use-underline", TRUE, "model",
                                 model, NULL);

  g_object_unref (model);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), row);
  g_signal_connect_object (row, "notify::selected", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  return ADW_COMBO_ROW (row);
}

static GtkStringList *
list_choices (const Choice *choices, gsize n_choices)
{
  GtkStringList *list = gtk_string_list_new (NULL);

  for (gsize i = 0; i < n_choices; i++)
    gtk_string_list_append (list, _ (choices[i].label));
  return list;
}

static void
add_format_group (SlImportForm *self, GtkWidget *group)
{
  GtkStringList *titles = gtk_string_list_new (NULL);

  for (guint i = 0; sl_format_get (i) != NULL; i++)
    gtk_string_list_append (titles, _ (sl_format_get (i)->title));
  self->format = add_combo (self, group, _ ("_Format"), titles);
  self->unit = add_combo (self, group, _ ("_Unit"), list_choices (units, G_N_ELEMENTS (units)));
  self->date_order =
      add_combo (self, group, _ ("D_ates"), list_choices (date_orders, G_N_ELEMENTS (date_orders)));
  gtk_widget_set_visible (GTK_WIDGET (self->date_order), FALSE);
  self->clock = g_object_new (ADW_TYPE_ENTRY_ROW, "title", _ ("Clock Rate, such as 1.8 GHz"),
                              "visible", FALSE, NULL);
  g_signal_connect_object (self->clock, "notify::text", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), self->clock);
  self->description =
      g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "margin-top", 8, "max-width-chars",
                    1, "css-classes", (const char *[]){ "caption", "dim-label", NULL }, NULL);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), GTK_WIDGET (self->description));
}

static void
add_text_group (SlImportForm *self, GtkWidget *group)
{
  self->separator = add_combo (self, group, _ ("Sepa_rator"),
                               list_choices (separators, G_N_ELEMENTS (separators)));
  self->decimal_mark = add_combo (self, group, _ ("Decimal _Mark"),
                                  list_choices (decimal_marks, G_N_ELEMENTS (decimal_marks)));
  self->encoding = add_combo (self, group, _ ("Enc_oding"), sl_encodings_list ());
}

static void
sl_import_form_dispose (GObject *object)
{
  /* Rows that are taken apart still notify. */
  SL_IMPORT_FORM (object)->is_filling = TRUE;
  sl_read_options_clear (&SL_IMPORT_FORM (object)->first);
  G_OBJECT_CLASS (sl_import_form_parent_class)->dispose (object);
}

static void
sl_import_form_class_init (SlImportFormClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_import_form_dispose;
  changed_signal = g_signal_new ("changed", SL_TYPE_IMPORT_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
sl_import_form_init (SlImportForm *self)
{
  static const SlRole order[SL_N_ROLES] = { SL_ROLE_NAME,     SL_ROLE_START, SL_ROLE_END,
                                            SL_ROLE_DURATION, SL_ROLE_LANE,  SL_ROLE_COLOR,
                                            SL_ROLE_PROCESS,  SL_ROLE_VALUE };
  GtkWidget *page = gtk_box_new (GTK_ORIENTATION_VERTICAL, 18);

  add_format_group (self, add_group (page, ""));
  self->columns = add_group (page, _ ("Columns"));
  for (guint i = 0; i < SL_N_ROLES; i++)
    self->roles[order[i]] = add_combo (self, self->columns, _ (role_titles[order[i]]),
                                       gtk_string_list_new ((const char *[]){ _ ("None"), NULL }));
  add_text_group (self, add_group (page, _ ("Text")));
  adw_bin_set_child (ADW_BIN (self), page);
  show_rows_for_format (self);
}
