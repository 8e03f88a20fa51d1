#include "app/tabs/sl-search-bar.h"

#include <glib/gi18n.h>

#include "analysis/sl-item-order.h"
#include "app/tabs/sl-filter-help.h"
#include "app/widgets/sl-focus.h"
#include "app/widgets/sl-mistake-mark.h"
#include "app/widgets/sl-task.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

struct _SlSearchBar
{
  GtkBox parent_instance;

  SlView *view;
  GtkEditable *entry;
  GtkToggleButton *is_regex;
  GtkToggleButton *in_arguments;
  GtkToggleButton *hides_others;
  GtkLabel *status;

  SlJob *searching;
  gboolean has_result;
  SlVector matches; /* SlItem, by start */
  int pending_step; /* asked for while the search was running */
};

G_DEFINE_FINAL_TYPE (SlSearchBar, sl_search_bar, GTK_TYPE_BOX)

typedef struct
{
  SlTrace *trace;
  char *text;
  SlFilterFlags flags;
  SlFilter *filter;
  SlItemSet *set;
  SlVector items;
} Search;

static void
run_search (gpointer data, SlJob *job, GError **error)
{
  Search *search = data;
  SlItemOrder order = { .scope = SL_SCOPE_ALL, .with_instants = TRUE, .order_by = SL_ORDER_START };

  if ((search->filter = sl_filter_parse (search->text, search->flags, error)) == NULL)
    return;
  order.within = search->set = sl_filter_apply (search->filter, search->trace, job, error);
  if (search->set != NULL)
    sl_item_order_apply (&order, search->trace, job, &search->items);
}

static void
search_free (gpointer data)
{
  Search *search = data;

  g_object_unref (search->trace);
  g_free (search->text);
  g_clear_pointer (&search->filter, sl_filter_unref);
  g_clear_pointer (&search->set, sl_item_set_unref);
  sl_vector_clear (&search->items);
  g_free (search);
}

static void
show_count (SlSearchBar *self)
{
  guint place = sl_items_find (&self->matches, sl_view_get_selection (self->view).item);
  g_autofree char *count = sl_format_count (self->matches.len);
  g_autofree char *number = sl_format_count ((guint64) place + 1);
  g_autofree char *text = NULL;

  if (!self->has_result)
    return;
  if (place != G_MAXUINT)
    /* Translators: the number of the selected search match, and how many there are. */
    text = g_strdup_printf (_ ("%s of %s"), number, count);
  else
    text = g_strdup_printf (ngettext ("%s match", "%s matches", self->matches.len), count);
  gtk_label_set_text (self->status, text);
}

static void
set_filter (SlSearchBar *self, SlFilter *filter, SlItemSet *set)
{
  SlChartSettings *settings = sl_view_get_settings (self->view);

  if (settings->filter == filter ||
      (filter != NULL && settings->filter != NULL && sl_view_get_scope (self->view).items != NULL &&
       filter->flags == settings->filter->flags &&
       g_str_equal (filter->text, settings->filter->text)))
    return;
  sl_chart_settings_set_filter (settings, filter, set);
  sl_view_apply_settings (self->view);
}

static void
show_result (SlSearchBar *self, Search *search, const GError *error)
{
  self->matches = search->items;
  search->items = (SlVector){ 0 };
  self->has_result = error == NULL;
  set_filter (self, error == NULL ? search->filter : NULL, search->set);
  if (error != NULL)
    {
      sl_entry_show_mistake (self->entry, error);
      gtk_label_set_text (self->status, _ ("Not applied"));
      gtk_widget_set_tooltip_text (GTK_WIDGET (self->status), error->message);
    }
  show_count (self);
  if (self->pending_step != 0)
    sl_search_bar_step (self, self->pending_step);
}

static void
search_again (SlSearchBar *self)
{
  static const SlTaskType type = { run_search, (SlDoneFunc) show_result, search_free };
  const char *text = gtk_editable_get_text (self->entry);
  gboolean is_wanted =
      text[strspn (text, " ")] != '\0' && gtk_widget_get_visible (GTK_WIDGET (self));
  Search *search;

  sl_task_abandon (&self->searching);
  sl_vector_clear (&self->matches);
  self->has_result = FALSE;
  self->pending_step = 0;
  sl_entry_show_mistake (self->entry, NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->status), NULL);
  gtk_label_set_text (self->status, is_wanted ? _ ("Searching…") : "");
  if (!is_wanted)
    {
      set_filter (self, NULL, NULL);
      return;
    }
  search = g_new0 (Search, 1);
  search->trace = g_object_ref (sl_view_get_trace (self->view));
  search->text = g_strdup (text);
  search->flags = (gtk_toggle_button_get_active (self->is_regex) ? SL_FILTER_REGEX : 0) |
                  (gtk_toggle_button_get_active (self->in_arguments) ? SL_FILTER_IN_ARGUMENTS : 0);
  sl_task_start (&self->searching, self, &type, search);
}

static void
on_hiding_toggled (SlSearchBar *self)
{
  sl_view_get_settings (self->view)->hides_others =
      gtk_toggle_button_get_active (self->hides_others);
  sl_view_apply_settings (self->view);
}

static void
show_hiding (SlSearchBar *self)
{
  gtk_toggle_button_set_active (self->hides_others,
                                sl_view_get_settings (self->view)->hides_others);
}

/* A regular expression cannot take another term, so that replaces it. */
static void
narrow (SlSearchBar *self, const char *term, gboolean hides_others)
{
  const SlFilter *filter = sl_view_get_settings (self->view)->filter;
  g_autofree char *text = filter != NULL && !(filter->flags & SL_FILTER_REGEX)
                              ? g_strjoin (" ", filter->text, term, NULL)
                              : g_strdup (term);

  gtk_toggle_button_set_active (self->is_regex, FALSE);
  gtk_toggle_button_set_active (self->hides_others, hides_others);
  on_hiding_toggled (self);
  gtk_editable_set_text (self->entry, text);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

/* That of a view which was saved or remembered. */
static void
show_filter (SlSearchBar *self, SlFilter *filter)
{
  g_autoptr (SlFilter) held = sl_filter_ref (filter);

  gtk_toggle_button_set_active (self->is_regex, (held->flags & SL_FILTER_REGEX) != 0);
  gtk_toggle_button_set_active (self->in_arguments, (held->flags & SL_FILTER_IN_ARGUMENTS) != 0);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_editable_set_text (self->entry, held->text);
}

static gsize
count_before (SlSearchBar *self, gint64 time)
{
  return sl_items_count_before (sl_trace_get_spans (sl_view_get_trace (self->view)),
                                self->matches.data, self->matches.len, time);
}

/* Without a selected match, it goes on from the selection or from the edge of the view. */
void
sl_search_bar_step (SlSearchBar *self, int direction)
{
  SlRange from = sl_view_get_selection_time (self->view);
  gsize count = self->matches.len;
  gsize place = sl_items_find (&self->matches, sl_view_get_selection (self->view).item);

  self->pending_step = self->searching != NULL ? direction : 0;
  if (count == 0)
    return;
  if (sl_range_is_empty (from))
    from = sl_viewport_get_range (sl_view_get_viewport (self->view));
  if (place == G_MAXUINT)
    place =
        direction > 0 ? count_before (self, from.start) + count - 1 : count_before (self, from.end);
  sl_view_reveal_item (
      self->view,
      sl_vector_at (&self->matches, SlItem, (place + count + (gsize) direction) % count),
      SL_REVEAL_LEGIBLE);
}

static void
step_forward (SlSearchBar *self)
{
  sl_search_bar_step (self, 1);
}

static void
step_back (SlSearchBar *self)
{
  sl_search_bar_step (self, -1);
}

static gboolean
on_shift_enter (GtkWidget *widget, GVariant *arguments, gpointer self)
{
  step_back (self);
  return GDK_EVENT_STOP;
}

static void
stop (SlSearchBar *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "workspace.focus-timeline", NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static gboolean
sl_search_bar_grab_focus (GtkWidget *widget)
{
  GtkEditable *entry = SL_SEARCH_BAR (widget)->entry;
  gboolean grabbed = gtk_widget_grab_focus (GTK_WIDGET (entry));

  gtk_editable_select_region (entry, 0, -1);
  return grabbed;
}

static void
sl_search_bar_dispose (GObject *object)
{
  sl_task_abandon (&SL_SEARCH_BAR (object)->searching);
  g_signal_handlers_disconnect_by_func (object, search_again, NULL);
  G_OBJECT_CLASS (sl_search_bar_parent_class)->dispose (object);
}

static void
sl_search_bar_finalize (GObject *object)
{
  sl_vector_clear (&SL_SEARCH_BAR (object)->matches);
  g_object_unref (SL_SEARCH_BAR (object)->view);
  G_OBJECT_CLASS (sl_search_bar_parent_class)->finalize (object);
}

static void
sl_search_bar_class_init (SlSearchBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_search_bar_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_search_bar_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = sl_search_bar_grab_focus;
  GTK_WIDGET_CLASS (klass)->focus = sl_focus_children_in_order;
}

static gpointer
add_button (SlSearchBar *self, GtkWidget *button, const char *tip, GCallback on_clicked)
{
  sl_widget_set_tip (button, tip);
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_set_focus_on_click (button, FALSE);
  g_signal_connect_swapped (button, "clicked", on_clicked, self);
  gtk_box_append (GTK_BOX (self), button);
  return button;
}

static void
sl_search_bar_init (SlSearchBar *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  self->entry = sl_filter_entry_new (_ ("Search, or filter as in duration>1ms"),
                                     G_CALLBACK (search_again), self);
  gtk_widget_set_hexpand (GTK_WIDGET (self->entry), TRUE);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (step_forward), self);
  g_signal_connect_swapped (self->entry, "stop-search", G_CALLBACK (stop), self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("<Shift>Return"),
                        gtk_callback_action_new (on_shift_enter, self, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self->entry), keys);
  self->status = g_object_new (GTK_TYPE_LABEL, "width-chars", 6, "max-width-chars", 14, "ellipsize",
                               PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->status), "figures");
  gtk_widget_add_css_class (GTK_WIDGET (self), "strip");
  gtk_box_set_spacing (GTK_BOX (self), 3);
  gtk_editable_set_max_width_chars (self->entry, 40);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->entry));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->status));

  add_button (self, gtk_button_new_from_icon_name ("go-up-symbolic"), _ ("Previous Match"),
              G_CALLBACK (step_back));
  add_button (self, gtk_button_new_from_icon_name ("go-down-symbolic"), _ ("Next Match"),
              G_CALLBACK (step_forward));
  self->hides_others = add_button (self, gtk_toggle_button_new_with_mnemonic (_ ("_Hide Others")),
                                   _ ("Hide What Does Not Match"), G_CALLBACK (on_hiding_toggled));
  self->in_arguments = add_button (self, gtk_toggle_button_new_with_mnemonic (_ ("_Arguments")),
                                   _ ("Search Arguments Too"), G_CALLBACK (search_again));
  self->is_regex = add_button (self, gtk_toggle_button_new_with_mnemonic (_ ("_Regex")),
                               _ ("Use a Regular Expression"), G_CALLBACK (search_again));
  gtk_box_append (GTK_BOX (self), sl_filter_help_new ());
  add_button (self, gtk_button_new_from_icon_name ("window-close-symbolic"), _ ("End Search"),
              G_CALLBACK (stop));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

GtkWidget *
sl_search_bar_new (SlView *view)
{
  SlSearchBar *self = g_object_new (SL_TYPE_SEARCH_BAR, NULL);

  self->view = g_object_ref (view);
  show_hiding (self);
  if (sl_view_get_settings (view)->filter != NULL)
    show_filter (self, sl_view_get_settings (view)->filter);
  g_signal_connect_object (view, "narrow", G_CALLBACK (narrow), self, G_CONNECT_SWAPPED);
  sl_view_watch (view, "settings", G_CALLBACK (show_hiding), self);
  g_signal_connect (self, "notify::visible", G_CALLBACK (search_again), NULL);
  sl_view_watch (view, "trace", G_CALLBACK (search_again), self);
  sl_view_watch (view, "selection", G_CALLBACK (show_count), self);
  return GTK_WIDGET (self);
}
