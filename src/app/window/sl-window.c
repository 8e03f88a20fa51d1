#include "app/window/sl-window.h"

#include <glib/gi18n.h>

#include "app/report/sl-table-view.h"
#include "app/view/sl-describe.h"

struct _SlWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *heading;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  GtkWidget *welcome;
  GtkBox *welcome_box;
  AdwTabView *tabs;
  GtkOverlay *overlay;
  GtkMenuButton *save_button;
  GtkWidget *following_button;
  GMenuModel *save_menu;
  GMenu *recent_menu;
  GMenu *import_menu;

  GMenuModel *export_menu;
  GSignalGroup *view_signals; /* these two follow the current tab; NULL once disposed */
  GSignalGroup *report_tab_signals;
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

static SlReportTab *
get_report_tab (SlWindow *self)
{
  AdwTabPage *page = adw_tab_view_get_selected_page (self->tabs);
  gpointer child = page != NULL ? adw_tab_page_get_child (page) : NULL;

  return SL_IS_REPORT_TAB (child) ? child : NULL;
}

static void
refresh (SlWindow *self)
{
  gboolean has_report = sl_window_get_report (self) != NULL;
  GMenuModel *menu = has_report ? self->export_menu : self->save_menu;
  AdwTabPage *page = adw_tab_view_get_selected_page (self->tabs);
  SlTraceTab *tab = sl_window_get_trace_tab (self);
  SlTrace *trace = tab != NULL ? sl_trace_tab_get_trace (tab) : NULL;
  const char *title = page != NULL ? adw_tab_page_get_title (page) : _ ("Spanlane");
  g_autofree char *summary = trace != NULL ? sl_describe_trace (trace) : NULL;

  gtk_stack_set_visible_child (self->stack, page != NULL ? GTK_WIDGET (self->tabs) : self->welcome);
  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->heading, title);
  adw_window_title_set_subtitle (self->heading, summary != NULL ? summary : "");
  if (gtk_menu_button_get_menu_model (self->save_button) != menu)
    gtk_menu_button_set_menu_model (self->save_button, menu);
  gtk_widget_set_sensitive (GTK_WIDGET (self->save_button),
                            has_report || (tab != NULL && sl_trace_tab_is_whole (tab)));
  gtk_widget_set_visible (self->following_button, tab != NULL && sl_trace_tab_is_following (tab));
  g_signal_group_set_target (self->view_signals, sl_window_get_view (self));
  g_signal_group_set_target (self->report_tab_signals, get_report_tab (self));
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
  if (self->view_signals == NULL)
    return;
  take_focus_along (self);
  refresh (self);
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

  if (self->view_signals == NULL || !gtk_widget_is_ancestor (GTK_WIDGET (tab), GTK_WIDGET (self)))
    return;
  page = adw_tab_view_get_page (self->tabs, GTK_WIDGET (tab));
  adw_tab_page_set_title (page, title);
  adw_tab_page_set_loading (page, sl_trace_tab_is_loading (tab));
  refresh (self);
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

  g_clear_object (&self->view_signals);
  g_clear_object (&self->report_tab_signals);
  g_clear_object (&self->export_menu);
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
  gtk_widget_class_bind_template_child (widget_class, SlWindow, welcome_box);
  gtk_widget_class_bind_template_child (widget_class, SlWindow, overlay);
  gtk_widget_class_bind_template_child (widget_class, SlWindow, save_button);
  gtk_widget_class_bind_template_child (widget_class, SlWindow, following_button);
  gtk_widget_class_bind_template_child (widget_class, SlWindow, save_menu);
  gtk_widget_class_bind_template_child (widget_class, SlWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, SlWindow, import_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_detached);
  gtk_widget_class_bind_template_callback (widget_class, keep_tab);
}

/* A comparison of two traces has a picture, and a build has none. */
static GMenuModel *
make_export_menu (void)
{
  g_autoptr (GMenuModel) tables = sl_table_export_menu_new ();
  g_autoptr (GMenuItem) picture = g_menu_item_new (_ ("_Export Picture…"), "win.export-picture");
  GMenu *menu = g_menu_new ();

  g_menu_item_set_attribute (picture, "hidden-when", "s", "action-disabled");
  g_menu_append_section (menu, NULL, tables);
  g_menu_append_item (menu, picture);
  return G_MENU_MODEL (menu);
}

static void
sl_window_init (SlWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->arrangement = sl_arrangement_new ();
  self->export_menu = make_export_menu ();
  self->view_signals = g_signal_group_new (SL_TYPE_VIEW);
  self->report_tab_signals = g_signal_group_new (SL_TYPE_REPORT_TAB);
  g_signal_group_connect_swapped (self->view_signals, "notify::scope", G_CALLBACK (refresh), self);
  g_signal_group_connect_swapped (self->report_tab_signals, "notify::child", G_CALLBACK (refresh),
                                  self);
  refresh (self);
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
  refresh (self);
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

/* Files are opened before the window is first on screen. */
static int
foresee_height (SlWindow *self)
{
  g_autoptr (GdkMonitor) monitor = g_list_model_get_item (
      gdk_display_get_monitors (gtk_widget_get_display (GTK_WIDGET (self))), 0);
  GdkRectangle screen = { .height = G_MAXINT };
  int height = gtk_widget_get_height (GTK_WIDGET (self));

  if (height > 0)
    return height;
  g_object_get (self, "default-height", &height, NULL);
  if (monitor != NULL)
    gdk_monitor_get_geometry (monitor, &screen);
  return monitor != NULL && gtk_window_is_maximized (GTK_WINDOW (self))
             ? screen.height
             : CLAMP (height, 0, screen.height);
}

SlTraceTab *
sl_window_open (SlWindow *self, GFile *file, const SlReadOptions *options)
{
  SlTraceTab *tab = options == NULL ? go_to_file (self, file) : NULL;
  g_autofree char *place = g_file_get_parse_name (file);
  g_autofree char *tooltip = g_markup_escape_text (place, -1);

  if (tab != NULL)
    return tab;
  g_object_set (self->arrangement, "window-height", foresee_height (self), NULL);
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

SlReportView *
sl_window_get_report (SlWindow *self)
{
  return get_report_tab (self) != NULL ? sl_report_tab_get_report (get_report_tab (self)) : NULL;
}

void
sl_window_add_toast (SlWindow *self, AdwToast *toast)
{
  adw_toast_overlay_add_toast (self->toasts, toast);
}

GMenu *
sl_window_get_recent_menu (SlWindow *self)
{
  return self->recent_menu;
}

GMenu *
sl_window_get_import_menu (SlWindow *self)
{
  return self->import_menu;
}

GtkBox *
sl_window_get_welcome_box (SlWindow *self)
{
  return self->welcome_box;
}

GtkOverlay *
sl_window_get_overlay (SlWindow *self)
{
  return self->overlay;
}
