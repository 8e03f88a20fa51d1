#include "app/sl-workspace.h"

#include <glib/gi18n.h>

#include "app/analysis/sl-analysis-pane.h"
#include "app/panes/sl-events-pane.h"
#include "app/panes/sl-legend.h"
#include "app/panes/sl-problems-pane.h"
#include "app/panes/sl-selection-pane.h"
#include "app/panes/sl-statistics-pane.h"
#include "app/sl-search-bar.h"
#include "app/timeline/sl-timeline-box.h"
#include "app/widgets/sl-focus.h"

/* A new pane is one row here. It should do its work only while it is mapped. */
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
  int legend_width;
  int panes_height;
  gboolean is_placing;
};

enum
{
  PROP_SHOW_LEGEND = 1,
  PROP_SHOW_PANES,
  PROP_LEGEND_WIDTH,
  PROP_PANES_HEIGHT,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (SlWorkspace, sl_workspace, GTK_TYPE_BOX)

static GtkWidget *
get_part (SlWorkspace *self, guint id)
{

  return id == PROP_SHOW_LEGEND ? self->legend : GTK_WIDGET (self->panes);
}

static void
sl_workspace_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SlWorkspace *self = SL_WORKSPACE (object);

  if (id == PROP_LEGEND_WIDTH || id == PROP_PANES_HEIGHT)
    g_value_set_int (value, id == PROP_LEGEND_WIDTH ? self->legend_width : self->panes_height);
  else
    g_value_set_boolean (value, gtk_widget_get_visible (get_part (self, id)));
}

static void
sl_workspace_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SlWorkspace *self = SL_WORKSPACE (object);

  if (id == PROP_LEGEND_WIDTH || id == PROP_PANES_HEIGHT)
    {
      *(id == PROP_LEGEND_WIDTH ? &self->legend_width : &self->panes_height) =
          g_value_get_int (value);
      gtk_widget_queue_allocate (GTK_WIDGET (self));
      return;
    }
  if (!g_value_get_boolean (value) &&
      gtk_widget_get_state_flags (get_part (self, id)) & GTK_STATE_FLAG_FOCUS_WITHIN)
    gtk_widget_grab_focus (self->timeline);
  gtk_widget_set_visible (get_part (self, id), g_value_get_boolean (value));
}

static void
on_divider_moved (SlWorkspace *self, GParamSpec *pspec, GtkPaned *paned)
{
  int position = gtk_paned_get_position (paned);

  if (self->is_placing || !gtk_widget_get_mapped (gtk_paned_get_end_child (paned)))
    return;
  if (paned == self->columns)
    g_object_set (self, "legend-width",
                  MAX (gtk_widget_get_width (GTK_WIDGET (paned)) - position, 0), NULL);
  else
    g_object_set (self, "panes-height",
                  MAX (gtk_widget_get_height (GTK_WIDGET (paned)) - position, 0), NULL);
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
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  SlWorkspace *self = SL_WORKSPACE (widget);
  gboolean is_new_size = width != gtk_widget_get_width (GTK_WIDGET (self->rows));
  int search;

  gtk_widget_measure (self->search, GTK_ORIENTATION_VERTICAL, -1, &search, NULL, NULL, NULL);
  height -= search;
  is_new_size |= height != gtk_widget_get_height (GTK_WIDGET (self->rows));
  self->is_placing = TRUE;
  if (is_new_size)
    {
      gtk_paned_set_position (self->columns,
                              width - MIN (self->legend_width, (int) (width * LEGEND_SHARE)));
      gtk_paned_set_position (self->rows,
                              MAX (height - self->panes_height, (int) (height * TIMELINE_SHARE)));
      gtk_widget_measure (GTK_WIDGET (self->rows), GTK_ORIENTATION_VERTICAL, -1, NULL, NULL, NULL,
                          NULL);
    }
  if (gtk_widget_get_visible (self->search))
    gtk_widget_size_allocate (self->search, &(GtkAllocation){ 0, 0, width, search }, -1);
  gtk_widget_size_allocate (GTK_WIDGET (self->rows), &(GtkAllocation){ 0, search, width, height },
                            -1);
  self->is_placing = FALSE;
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
sl_workspace_class_init (SlWorkspaceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->dispose = sl_workspace_dispose;
  object_class->get_property = sl_workspace_get_property;
  object_class->set_property = sl_workspace_set_property;
  GTK_WIDGET_CLASS (klass)->grab_focus = sl_workspace_grab_focus;
  GTK_WIDGET_CLASS (klass)->focus = sl_focus_children_in_order;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "workspace.focus-timeline", NULL,
                                   on_focus_timeline);

  properties[PROP_SHOW_LEGEND] = g_param_spec_boolean ("show-legend", NULL, NULL, TRUE, flags);
  properties[PROP_SHOW_PANES] = g_param_spec_boolean ("show-panes", NULL, NULL, TRUE, flags);
  properties[PROP_LEGEND_WIDTH] =
      g_param_spec_int ("legend-width", NULL, NULL, 0, G_MAXINT, 0, flags);
  properties[PROP_PANES_HEIGHT] =
      g_param_spec_int ("panes-height", NULL, NULL, 0, G_MAXINT, 0, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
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
  g_object_set (self, "show-panes", TRUE, NULL);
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

SlWorkspace *
sl_workspace_new (SlView *view)
{
  SlWorkspace *self = g_object_new (SL_TYPE_WORKSPACE, NULL);

  self->search = sl_search_bar_new (view);
  self->timeline = sl_timeline_box_new (view);
  self->legend = sl_legend_new (view);
  for (guint i = 0; i < G_N_ELEMENTS (pane_types); i++)
    {
      GtkWidget *pane = pane_types[i].create (view);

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
  return self;
}
