#include "app/tabs/sl-workspace.h"

#include <glib/gi18n.h>

#include "app/panes/sl-analysis-pane.h"
#include "app/panes/sl-events-pane.h"
#include "app/panes/sl-legend.h"
#include "app/panes/sl-problems-pane.h"
#include "app/panes/sl-selection-pane.h"
#include "app/panes/sl-statistics-pane.h"
#include "app/tabs/sl-search-bar.h"
#include "app/timeline/sl-timeline-box.h"
#include "app/widgets/sl-focus.h"

/* A new pane is one row here. It is made when first chosen, and should work only while mapped. */
static const struct
{
  const char *name;
  const char *title;
  GtkWidget *(*create) (SlView *view);
} pane_types[] = {
  { "selection", N_ ("Selection"), sl_selection_pane_new },
  { "statistics", N_ ("Statistics"), sl_statistics_pane_new },
  { "events", N_ ("Events"), sl_events_pane_new },
  { "analysis", N_ ("Analysis"), sl_analysis_pane_new },
  { "problems", N_ ("Problems"), sl_problems_pane_new },
};

/* Where the window is small, the timeline keeps at least this share of it. */
#define TIMELINE_SHARE 0.55
#define LEGEND_SHARE 0.26

struct _SlWorkspace
{
  GtkBox parent_instance;

  GtkWidget *search;
  GtkPaned *rows;
  GtkPaned *columns;
  GtkWidget *timeline;
  GtkWidget *legend;
  GtkNotebook *panes;
  SlView *view;
  SlArrangement *arrangement;
  gboolean needs_placing;
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE (SlWorkspace, sl_workspace, GTK_TYPE_BOX)

static void
show_part (SlWorkspace *self, GtkWidget *part, const char *property)
{
  gboolean is_shown;

  g_object_get (self->arrangement, property, &is_shown, NULL);
  if (!is_shown && gtk_widget_get_state_flags (part) & GTK_STATE_FLAG_FOCUS_WITHIN)
    gtk_widget_grab_focus (self->timeline);
  gtk_widget_set_visible (part, is_shown);
}

static void
follow_arrangement (SlWorkspace *self)
{
  if (self->is_syncing)
    return;
  show_part (self, self->legend, "show-legend");
  show_part (self, GTK_WIDGET (self->panes), "show-panes");
  self->needs_placing = TRUE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
on_divider_moved (SlWorkspace *self, GParamSpec *pspec, GtkPaned *paned)
{
  GtkOrientation orientation = gtk_orientable_get_orientation (GTK_ORIENTABLE (paned));
  int rest = gtk_widget_get_size (GTK_WIDGET (paned), orientation) - gtk_paned_get_position (paned);

  if (self->is_syncing || !gtk_widget_get_mapped (gtk_paned_get_end_child (paned)))
    return;
  self->is_syncing = TRUE;
  g_object_set (self->arrangement, paned == self->columns ? "legend-width" : "panes-height",
                MAX (rest, 0), NULL);
  self->is_syncing = FALSE;
}

static gboolean
sl_workspace_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (SL_WORKSPACE (widget)->timeline);
}

static void
on_focus_timeline (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (widget);
}

static void
measure (GtkWidget *widget,
         GtkOrientation orientation,
         int for_size,
         int *minimum,
         int *natural,
         int *minimum_baseline,
         int *natural_baseline)
{
  SlWorkspace *self = SL_WORKSPACE (widget);
  int search;

  gtk_widget_measure (self->search, orientation, -1, &search, NULL, NULL, NULL);
  gtk_widget_measure (GTK_WIDGET (self->rows), orientation, -1, minimum, NULL, NULL, NULL);
  *natural = *minimum =
      orientation == GTK_ORIENTATION_VERTICAL ? *minimum + search : MAX (*minimum, search);
}

/* GtkPaned counts from the start, but it is the legend and the panes whose size should last. */
static void
place_dividers (SlWorkspace *self, int width, int height)
{
  int legend_width;
  int panes_height;

  g_object_get (self->arrangement, "legend-width", &legend_width, "panes-height", &panes_height,
                NULL);
  gtk_paned_set_position (self->columns, width - MIN (legend_width, (int) (width * LEGEND_SHARE)));
  gtk_paned_set_position (self->rows, MAX (height - panes_height, (int) (height * TIMELINE_SHARE)));
  gtk_widget_measure (GTK_WIDGET (self->rows), GTK_ORIENTATION_VERTICAL, -1, NULL, NULL, NULL,
                      NULL);
  self->needs_placing = FALSE;
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  SlWorkspace *self = SL_WORKSPACE (widget);
  GtkWidget *rows = GTK_WIDGET (self->rows);
  int search;

  gtk_widget_measure (self->search, GTK_ORIENTATION_VERTICAL, -1, &search, NULL, NULL, NULL);
  height -= search;
  self->is_syncing = TRUE;
  if (self->needs_placing || width != gtk_widget_get_width (rows) ||
      height != gtk_widget_get_height (rows))
    place_dividers (self, width, height);
  if (gtk_widget_get_visible (self->search))
    gtk_widget_size_allocate (self->search, &(GtkAllocation){ 0, 0, width, search }, -1);
  gtk_widget_size_allocate (rows, &(GtkAllocation){ 0, search, width, height }, -1);
  self->is_syncing = FALSE;
}

/* A notebook that is torn down hands the focus to its next visible page, which GTK 4.8 cannot do
 * without a window. */
static void
sl_workspace_dispose (GObject *object)
{
  GtkNotebook *panes = g_steal_pointer (&SL_WORKSPACE (object)->panes);

  for (int i = 0; panes != NULL && i < gtk_notebook_get_n_pages (panes); i++)
    if (i != gtk_notebook_get_current_page (panes))
      gtk_widget_set_visible (gtk_notebook_get_nth_page (panes, i), FALSE);
  G_OBJECT_CLASS (sl_workspace_parent_class)->dispose (object);
}

static void
sl_workspace_finalize (GObject *object)
{
  g_object_unref (SL_WORKSPACE (object)->view);
  g_object_unref (SL_WORKSPACE (object)->arrangement);
  G_OBJECT_CLASS (sl_workspace_parent_class)->finalize (object);
}

static void
sl_workspace_class_init (SlWorkspaceClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_workspace_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_workspace_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = sl_workspace_grab_focus;
  GTK_WIDGET_CLASS (klass)->focus = sl_focus_children_in_order;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "workspace.focus-timeline", NULL,
                                   on_focus_timeline);
}

static GtkPaned *
make_paned (SlWorkspace *self, GtkOrientation orientation)
{
  GtkPaned *paned = g_object_new (GTK_TYPE_PANED, "orientation", orientation, "shrink-start-child",
                                  FALSE, "shrink-end-child", FALSE, "resize-start-child", FALSE,
                                  "resize-end-child", TRUE, NULL);

  g_signal_connect_swapped (paned, "notify::position", G_CALLBACK (on_divider_moved), self);
  return paned;
}

static void
sl_workspace_init (SlWorkspace *self)
{
  self->rows = make_paned (self, GTK_ORIENTATION_VERTICAL);
  self->columns = make_paned (self, GTK_ORIENTATION_HORIZONTAL);
  self->panes = g_object_new (GTK_TYPE_NOTEBOOK, "show-border", FALSE, "scrollable", TRUE,
                              "height-request", 150, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->panes), "panes");
  gtk_widget_set_layout_manager (GTK_WIDGET (self),
                                 gtk_custom_layout_new (NULL, measure, allocate));
  gtk_widget_set_vexpand (GTK_WIDGET (self), TRUE);
}

void
sl_workspace_show_pane (SlWorkspace *self, const char *name)
{
  for (int i = 0; i < gtk_notebook_get_n_pages (self->panes); i++)
    if (g_str_equal (name, gtk_widget_get_name (gtk_notebook_get_nth_page (self->panes, i))))
      gtk_notebook_set_current_page (self->panes, i);
  if (!gtk_widget_get_visible (GTK_WIDGET (self->panes)))
    g_object_set (self->arrangement, "show-panes", TRUE, NULL);
}

/* A click on the timeline asks for the selection. That must not push aside the table of events,
 * which follows the selection itself, or bring back panes that the user has hidden. */
static void
on_pane_wanted (SlWorkspace *self, const char *name)
{
  GtkWidget *current =
      gtk_notebook_get_nth_page (self->panes, gtk_notebook_get_current_page (self->panes));

  if (!g_str_equal (name, "selection") || (gtk_widget_get_visible (GTK_WIDGET (self->panes)) &&
                                           !g_str_equal (gtk_widget_get_name (current), "events")))
    sl_workspace_show_pane (self, name);
}

void
sl_workspace_start_search (SlWorkspace *self)
{
  gtk_widget_set_visible (self->search, TRUE);
  gtk_widget_grab_focus (self->search);
}

void
sl_workspace_step_search (SlWorkspace *self, int direction)
{
  sl_search_bar_step (SL_SEARCH_BAR (self->search), direction);
}

static void
make_pane (SlWorkspace *self, AdwBin *holder, guint number)
{
  if (self->panes != NULL && adw_bin_get_child (holder) == NULL)
    adw_bin_set_child (holder, pane_types[number].create (self->view));
}

SlWorkspace *
sl_workspace_new (SlView *view, SlArrangement *arrangement)
{
  SlWorkspace *self = g_object_new (SL_TYPE_WORKSPACE, NULL);

  self->view = g_object_ref (view);
  self->arrangement = g_object_ref (arrangement);
  self->search = sl_search_bar_new (view);
  self->timeline = sl_timeline_box_new (view);
  self->legend = sl_legend_new (view);
  g_signal_connect_swapped (self->panes, "switch-page", G_CALLBACK (make_pane), self);
  for (guint i = 0; i < G_N_ELEMENTS (pane_types); i++)
    {
      GtkWidget *pane = adw_bin_new ();

      gtk_widget_set_name (pane, pane_types[i].name);
      gtk_notebook_append_page (self->panes, pane, gtk_label_new (_ (pane_types[i].title)));
    }

  gtk_paned_set_start_child (self->columns, self->timeline);
  gtk_paned_set_end_child (self->columns, self->legend);
  gtk_paned_set_start_child (self->rows, GTK_WIDGET (self->columns));
  gtk_paned_set_end_child (self->rows, GTK_WIDGET (self->panes));
  gtk_box_append (GTK_BOX (self), self->search);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->rows));
  g_signal_connect_object (view, "show-pane", G_CALLBACK (on_pane_wanted), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (arrangement, "notify", G_CALLBACK (follow_arrangement), self,
                           G_CONNECT_SWAPPED);
  follow_arrangement (self);
  return self;
}
