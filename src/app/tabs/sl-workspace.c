#include "app/tabs/sl-workspace.h"

#include "app/panes/sl-legend.h"
#include "app/tabs/sl-pane-stack.h"
#include "app/tabs/sl-search-bar.h"
#include "app/timeline/sl-timeline-box.h"
#include "app/widgets/sl-focus.h"
#include "app/widgets/sl-task.h"

/* In milliseconds. A pane that opened at once would get the second half of a double click. */
#define CLICK_PAUSE 220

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
  GtkWidget *strip; /* stands in for the panes while they are closed */
  gboolean is_open;
  guint opening;
  SlView *view;
  SlArrangement *arrangement;
  gboolean needs_placing;
  gboolean is_syncing;
};

static guint pane_changed_signal;

G_DEFINE_FINAL_TYPE (SlWorkspace, sl_workspace, GTK_TYPE_BOX)

static gboolean
is_on (SlWorkspace *self, const char *property)
{
  gboolean value;

  g_object_get (self->arrangement, property, &value, NULL);
  return value;
}

static void
show_part (SlWorkspace *self, GtkWidget *part, gboolean is_shown)
{
  if (!is_shown && gtk_widget_get_state_flags (part) & GTK_STATE_FLAG_FOCUS_WITHIN)
    gtk_widget_grab_focus (self->timeline);
  gtk_widget_set_visible (part, is_shown);
}

static void
follow_arrangement (SlWorkspace *self)
{
  if (self->is_syncing)
    return;
  show_part (self, self->legend, is_on (self, "show-legend"));
  show_part (self, GTK_WIDGET (self->panes), is_on (self, "show-panes") && self->is_open);
  show_part (self, self->strip, is_on (self, "show-panes") && !self->is_open);
  self->needs_placing = TRUE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
announce_pane (SlWorkspace *self)
{
  g_signal_emit (self, pane_changed_signal, 0);
}

static void
set_open (SlWorkspace *self, gboolean is_open)
{
  sl_delay_abandon (&self->opening);
  self->is_open = is_open;
  follow_arrangement (self);
  announce_pane (self);
}

static void
on_close_panes (GtkWidget *widget, const char *action, GVariant *parameter)
{
  set_open (SL_WORKSPACE (widget), FALSE);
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
  int strip;

  gtk_widget_measure (self->search, orientation, -1, &search, NULL, NULL, NULL);
  gtk_widget_measure (self->strip, orientation, -1, &strip, NULL, NULL, NULL);
  gtk_widget_measure (GTK_WIDGET (self->rows), orientation, -1, minimum, NULL, NULL, NULL);
  *natural = *minimum = orientation == GTK_ORIENTATION_VERTICAL
                            ? *minimum + search + strip
                            : MAX (*minimum, MAX (search, strip));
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
  int strip;

  gtk_widget_measure (self->search, GTK_ORIENTATION_VERTICAL, -1, &search, NULL, NULL, NULL);
  gtk_widget_measure (self->strip, GTK_ORIENTATION_VERTICAL, -1, &strip, NULL, NULL, NULL);
  height -= search + strip;
  self->is_syncing = TRUE;
  if (self->needs_placing || width != gtk_widget_get_width (rows) ||
      height != gtk_widget_get_height (rows))
    place_dividers (self, width, height);
  if (gtk_widget_get_visible (self->search))
    gtk_widget_size_allocate (self->search, &(GtkAllocation){ 0, 0, width, search }, -1);
  if (gtk_widget_get_visible (self->strip))
    gtk_widget_size_allocate (self->strip, &(GtkAllocation){ 0, search + height, width, strip },
                              -1);
  gtk_widget_size_allocate (rows, &(GtkAllocation){ 0, search, width, height }, -1);
  self->is_syncing = FALSE;
}

/* A notebook that is torn down hands the focus to its next visible page, which GTK 4.8 cannot do
 * without a window. */
static void
sl_workspace_dispose (GObject *object)
{
  GtkNotebook *panes = g_steal_pointer (&SL_WORKSPACE (object)->panes);

  sl_delay_abandon (&SL_WORKSPACE (object)->opening);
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
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "workspace.close-panes", NULL,
                                   on_close_panes);
  pane_changed_signal = g_signal_new ("pane-changed", SL_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 0);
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
  self->strip = sl_pane_strip_new ();
  gtk_widget_set_layout_manager (GTK_WIDGET (self),
                                 gtk_custom_layout_new (NULL, measure, allocate));
  gtk_widget_set_vexpand (GTK_WIDGET (self), TRUE);
}

void
sl_workspace_show_pane (SlWorkspace *self, const char *name)
{
  sl_pane_stack_choose (self->panes, name);
  set_open (self, TRUE);
  if (!is_on (self, "show-panes"))
    g_object_set (self->arrangement, "show-panes", TRUE, NULL);
}

void
sl_workspace_restore_pane (SlWorkspace *self, const char *name)
{
  set_open (self, name != NULL && sl_pane_stack_choose (self->panes, name));
}

const char *
sl_workspace_get_pane (SlWorkspace *self)
{
  return self->is_open && self->panes != NULL ? sl_pane_stack_get_chosen (self->panes) : NULL;
}

static void
show_selection (SlWorkspace *self)
{
  sl_workspace_show_pane (self, "selection");
}

/* A click on the timeline asks for the selection. That must not push aside the table of events,
 * which follows the selection itself, or bring back panes that the user has hidden. */
static void
on_pane_wanted (SlWorkspace *self, const char *name)
{
  if (!g_str_equal (name, "selection"))
    sl_workspace_show_pane (self, name);
  else if (is_on (self, "show-panes") && !self->is_open)
    sl_delay_start (&self->opening, CLICK_PAUSE, G_CALLBACK (show_selection), self);
  else if (is_on (self, "show-panes") &&
           !g_str_equal (sl_pane_stack_get_chosen (self->panes), "events"))
    show_selection (self);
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
sl_workspace_new (SlView *view, SlArrangement *arrangement)
{
  SlWorkspace *self = g_object_new (SL_TYPE_WORKSPACE, NULL);

  self->view = g_object_ref (view);
  self->arrangement = g_object_ref (arrangement);
  self->search = sl_search_bar_new (view);
  self->timeline = sl_timeline_box_new (view);
  self->legend = sl_legend_new (view);
  self->panes = sl_pane_stack_new (view);
  g_signal_connect_object (self->panes, "notify::page", G_CALLBACK (announce_pane), self,
                           G_CONNECT_SWAPPED);

  gtk_paned_set_start_child (self->columns, self->timeline);
  gtk_paned_set_end_child (self->columns, self->legend);
  gtk_paned_set_start_child (self->rows, GTK_WIDGET (self->columns));
  gtk_paned_set_end_child (self->rows, GTK_WIDGET (self->panes));
  gtk_box_append (GTK_BOX (self), self->search);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->rows));
  gtk_box_append (GTK_BOX (self), self->strip);
  g_signal_connect_object (view, "show-pane", G_CALLBACK (on_pane_wanted), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (arrangement, "notify", G_CALLBACK (follow_arrangement), self,
                           G_CONNECT_SWAPPED);
  follow_arrangement (self);
  return self;
}
