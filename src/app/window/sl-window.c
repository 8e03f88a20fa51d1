#include "app/window/sl-window.h"

#include <glib/gi18n.h>

#include "app/view/sl-describe.h"

struct _SlWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *heading;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  GtkWidget *welcome;
  AdwTabView *tabs;

  GPtrArray *trace_actions; /* their names */
  SlArrangement *arrangement;
};

enum
{
  TAB_ADDED,
  TAB_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (SlWindow, sl_window, ADW_TYPE_APPLICATION_WINDOW)

void
sl_window_refresh (SlWindow *self)
{
  AdwTabPage *page = adw_tab_view_get_selected_page (self->tabs);
  SlTraceTab *tab = sl_window_get_trace_tab (self);
  SlTrace *trace = tab != NULL ? sl_trace_tab_get_trace (tab) : NULL;
  const char *title = page != NULL ? adw_tab_page_get_title (page) : _ ("Spanlane");
  g_autofree char *summary = trace != NULL ? sl_describe_trace (trace) : NULL;

  gtk_stack_set_visible_child (self->stack, page != NULL ? GTK_WIDGET (self->tabs) : self->welcome);
  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->heading, title);
  adw_window_title_set_subtitle (self->heading, summary != NULL ? summary : "");
  for (guint i = 0; i < self->trace_actions->len; i++)
    sl_window_enable_action (self, self->trace_actions->pdata[i], trace != NULL);
  g_signal_emit (self, signals[TAB_CHANGED], 0);
}

/* While the focus stays in a tab that was hidden, GTK 4.8 holds a reference to the tab. It can lose
 * track of that, and then the trace would never be freed. */
static void
take_focus_along (SlWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  AdwTabPage *page = adw_tab_view_get_selected_page (self->tabs);

  if (focus == NULL || gtk_widget_get_mapped (focus))
    return;
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  if (page != NULL)
    gtk_widget_grab_focus (adw_tab_page_get_child (page));
}

static void
on_tab_chosen (SlWindow *self)
{
  if (self->trace_actions == NULL)
    return;
  take_focus_along (self);
  sl_window_refresh (self);
}

/* libadwaita 1.2 never lets go of a tab that was once dragged, so a closed one is emptied. */
static void
on_tab_detached (AdwTabView *tabs, AdwTabPage *page)
{
  gpointer child = adw_tab_page_get_child (page);

  if (adw_tab_view_get_is_transferring_page (tabs))
    return;
  if (SL_IS_TRACE_TAB (child))
    sl_trace_tab_unload (child);
  else if (ADW_IS_BIN (child))
    adw_bin_set_child (child, NULL);
}

/* There is one window, so a tab that is dragged out of it comes back. */
static AdwTabView *
keep_tab (AdwTabView *tabs)
{
  return tabs;
}

static void
on_tab_changed (SlWindow *self, SlTraceTab *tab)
{
  g_autofree char *name = sl_trace_tab_dup_title (tab);
  g_autofree char *title = g_strconcat (sl_trace_tab_is_modified (tab) ? "• " : "", name, NULL);
  AdwTabPage *page;

  if (self->trace_actions == NULL || !gtk_widget_is_ancestor (GTK_WIDGET (tab), GTK_WIDGET (self)))
    return;
  page = adw_tab_view_get_page (self->tabs, GTK_WIDGET (tab));
  adw_tab_page_set_title (page, title);
  adw_tab_page_set_loading (page, sl_trace_tab_is_loading (tab));
  sl_window_refresh (self);
}

static void
on_first_load (SlWindow *self, SlTraceTab *tab)
{
  g_signal_handlers_disconnect_by_func (tab, on_first_load, self);
  if (tab == sl_window_get_trace_tab (self))
    gtk_widget_grab_focus (GTK_WIDGET (tab));
}

static void
on_toast (GtkWidget *widget, const char *action, GVariant *text)
{
  g_autofree char *markup = g_markup_escape_text (g_variant_get_string (text, NULL), -1);

  sl_window_add_toast (SL_WINDOW (widget), adw_toast_new (markup));
}

static void
sl_window_dispose (GObject *object)
{
  SlWindow *self = SL_WINDOW (object);

  g_clear_pointer (&self->trace_actions, g_ptr_array_unref);
  G_OBJECT_CLASS (sl_window_parent_class)->dispose (object);
}

static void
sl_window_finalize (GObject *object)
{
  g_object_unref (SL_WINDOW (object)->arrangement);
  G_OBJECT_CLASS (sl_window_parent_class)->finalize (object);
}

static void
sl_window_class_init (SlWindowClass *klass)
{
  static const char *const slots[] = { "recent_menu", "import_menu", "welcome_box",
                                       "overlay",     "save_button", "save_menu" };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = sl_window_dispose;
  object_class->finalize = sl_window_finalize;
  signals[TAB_ADDED] = g_signal_new ("tab-added", SL_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 1, SL_TYPE_TRACE_TAB);
  signals[TAB_CHANGED] = g_signal_new ("tab-changed", SL_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_install_action (widget_class, "window.toast", "s", on_toast);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/spanlane/Spanlane/window/sl-window.ui");
  gtk_widget_class_bind_template_child (widget_class, SlWindow, heading);
  gtk_widget_class_bind_template_child (widget_class, SlWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, SlWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, SlWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, SlWindow, tabs);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_detached);
  gtk_widget_class_bind_template_callback (widget_class, keep_tab);
  for (gsize i = 0; i < G_N_ELEMENTS (slots); i++)
    gtk_widget_class_bind_template_child_full (widget_class, slots[i], FALSE, 0);
}

static void
sl_window_init (SlWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->trace_actions = g_ptr_array_new ();
  self->arrangement = sl_arrangement_new ();
}

SlWindow *
sl_window_new (GtkApplication *application)
{
  return g_object_new (SL_TYPE_WINDOW, "application", application, NULL);
}

AdwTabPage *
sl_window_add_tab (SlWindow *self, GtkWidget *child, const char *title)
{
  AdwTabPage *page = adw_tab_view_append (self->tabs, child);

  adw_tab_page_set_title (page, title);
  adw_tab_view_set_selected_page (self->tabs, page);
  sl_window_refresh (self);
  return page;
}

static SlTraceTab *
go_to_file (SlWindow *self, GFile *file)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    {
      AdwTabPage *page = adw_tab_view_get_nth_page (self->tabs, i);
      gpointer child = adw_tab_page_get_child (page);

      if (SL_IS_TRACE_TAB (child) && g_file_equal (sl_trace_tab_get_file (child), file))
        {
          adw_tab_view_set_selected_page (self->tabs, page);
          if (sl_trace_tab_get_trace (child) == NULL && !sl_trace_tab_is_loading (child))
            sl_trace_tab_reload (child);
          return child;
        }
    }
  return NULL;
}

SlTraceTab *
sl_window_open (SlWindow *self, GFile *file, const SlReadOptions *options)
{
  SlTraceTab *tab = options == NULL ? go_to_file (self, file) : NULL;
  g_autofree char *place = g_file_get_parse_name (file);
  g_autofree char *tooltip = g_markup_escape_text (place, -1);

  if (tab != NULL)
    return tab;
  tab = sl_trace_tab_new (file, options, self->arrangement);
  adw_tab_page_set_tooltip (sl_window_add_tab (self, GTK_WIDGET (tab), ""), tooltip);
  g_signal_connect_object (tab, "changed", G_CALLBACK (on_tab_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (tab, "loaded", G_CALLBACK (on_first_load), self, G_CONNECT_SWAPPED);
  on_tab_changed (self, tab);
  g_signal_emit (self, signals[TAB_ADDED], 0, tab);
  return tab;
}

AdwTabView *
sl_window_get_tabs (SlWindow *self)
{
  return self->tabs;
}

SlArrangement *
sl_window_get_arrangement (SlWindow *self)
{
  return self->arrangement;
}

SlTraceTab *
sl_window_get_trace_tab (SlWindow *self)
{
  AdwTabPage *page = adw_tab_view_get_selected_page (self->tabs);
  gpointer child = page != NULL ? adw_tab_page_get_child (page) : NULL;

  return SL_IS_TRACE_TAB (child) ? child : NULL;
}

SlView *
sl_window_get_view (SlWindow *self)
{
  SlTraceTab *tab = sl_window_get_trace_tab (self);

  return tab != NULL ? sl_trace_tab_get_view (tab) : NULL;
}

void
sl_window_add_trace_actions (SlWindow *self, const GActionEntry *entries, gsize n_entries)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, (int) n_entries, self);
  for (gsize i = 0; i < n_entries; i++)
    g_ptr_array_add (self->trace_actions, (gpointer) g_intern_string (entries[i].name));
}

void
sl_window_enable_action (SlWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), enabled);
}

void
sl_window_set_accelerator (SlWindow *self, const char *detailed_action, const char *accelerator)
{
  g_auto (GStrv) accelerators = g_strsplit (accelerator, " ", -1);

  gtk_application_set_accels_for_action (gtk_window_get_application (GTK_WINDOW (self)),
                                         detailed_action, (const char *const *) accelerators);
}

void
sl_window_add_toast (SlWindow *self, AdwToast *toast)
{
  adw_toast_overlay_add_toast (self->toasts, toast);
}

gpointer
sl_window_get_slot (SlWindow *self, const char *name)
{
  return gtk_widget_get_template_child (GTK_WIDGET (self), SL_TYPE_WINDOW, name);
}
