#include "app/compare/sl-linked-timelines.h"

#include <glib/gi18n.h>

#include "app/timeline/sl-timeline.h"
#include "app/view/sl-describe.h"
#include "app/widgets/sl-task.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

#define N_SIDES 2
#define MAX_NAME_LENGTH 80
#define ZERO_POSITION 0.2 /* where a new zero comes to lie in the view */

typedef struct
{
  SlView *view;
  SlTimeline *timeline;
  GtkLabel *description;
  GtkWidget *align;
  char *name;
  gint64 zero;
} Side;

struct _SlLinkedTimelines
{
  GtkBox parent_instance;

  Side sides[N_SIDES];
  gboolean is_syncing;
  SlJob *highlighting;
};

typedef struct
{
  SlSubject subject;
  char *name;
  SlTrace *traces[N_SIDES];
  SlItemSet *matches[N_SIDES];
  SlItem longest[N_SIDES];
} Highlight;

G_DEFINE_FINAL_TYPE (SlLinkedTimelines, sl_linked_timelines, GTK_TYPE_BOX)

static Side *
find_side (SlLinkedTimelines *self, gconstpointer view_or_button)
{
  const Side *second = &self->sides[1];

  return &self->sides[view_or_button == second->view || view_or_button == second->align];
}

static Side *
get_other (SlLinkedTimelines *self, const Side *side)
{
  return &self->sides[side == self->sides];
}

static SlAxis
get_axis (const Side *side)
{
  return sl_trace_get_axis (sl_view_get_trace (side->view));
}

static gint64
translate (gint64 time, const Side *from, const Side *to)
{
  SlTimeSum moved =
      sl_axis_convert ((SlTimeSum) time - from->zero, get_axis (from), get_axis (to)) + to->zero;

  return (gint64) CLAMP (moved, -G_MAXINT64, G_MAXINT64);
}

static void
follow_viewport (SlLinkedTimelines *self, GParamSpec *pspec, SlView *view)
{
  Side *side = find_side (self, view);
  Side *other = get_other (self, side);
  SlViewport viewport = *sl_view_get_viewport (view);

  if (self->is_syncing)
    return;
  viewport.origin -= side->zero;
  viewport = sl_viewport_convert (&viewport, get_axis (side), get_axis (other));
  viewport.origin =
      (gint64) CLAMP ((SlTimeSum) viewport.origin + other->zero, -G_MAXINT64, G_MAXINT64);
  self->is_syncing = TRUE;
  sl_view_set_viewport (other->view, viewport);
  self->is_syncing = FALSE;
}

/* Each view must be able to go wherever the other has something to show. */
static void
apply_zeros (SlLinkedTimelines *self)
{
  self->is_syncing = TRUE;
  for (Side *side = self->sides; side < self->sides + N_SIDES; side++)
    {
      Side *other = get_other (self, side);
      SlRange range = sl_trace_get_range (sl_view_get_trace (other->view));

      sl_view_widen_limits (side->view, (SlRange){ translate (range.start, other, side),
                                                   translate (range.end, other, side) });
      sl_timeline_set_zero (side->timeline, side->zero);
    }
  self->is_syncing = FALSE;
}

static void
align (SlLinkedTimelines *self, GtkWidget *button)
{
  Side *side = find_side (self, button);
  double length = sl_view_get_viewport (side->view)->length;

  side->zero = sl_view_get_selection_time (side->view).start;
  apply_zeros (self);
  sl_view_set_viewport (side->view, (SlViewport){ side->zero, -ZERO_POSITION * length, length });
  follow_viewport (self, NULL, side->view);
}

static void
set_matches (Side *side, SlItemSet *matches)
{
  SlChartSettings *settings = sl_view_get_settings (side->view);

  if (matches == settings->matches)
    return;
  g_clear_pointer (&settings->matches, sl_item_set_unref);
  settings->matches = matches;
  sl_view_apply_settings (side->view);
}

static void
reset (SlLinkedTimelines *self)
{
  SlRange shown = sl_trace_get_main_range (sl_view_get_trace (self->sides[0].view));

  sl_task_abandon (&self->highlighting);
  for (Side *side = self->sides; side < self->sides + N_SIDES; side++)
    {
      side->zero = sl_trace_get_main_range (sl_view_get_trace (side->view)).start;
      set_matches (side, NULL);
    }
  apply_zeros (self);
  sl_range_include (
      &shown, shown.start,
      translate (sl_trace_get_main_range (sl_view_get_trace (self->sides[1].view)).end,
                 &self->sides[1], &self->sides[0]));
  sl_view_set_viewport (self->sides[0].view, sl_viewport_for_range (shown));
  follow_viewport (self, NULL, self->sides[0].view);
}

static void
describe (SlLinkedTimelines *self, GParamSpec *pspec, SlView *view)
{
  Side *side = find_side (self, view);
  SlTrace *trace = sl_view_get_trace (view);
  gboolean has_selection = !sl_selection_is_empty (sl_view_get_selection (view));
  g_autofree char *text = NULL;

  if (has_selection)
    {
      SlRange time = sl_view_get_selection_time (view);
      g_autofree char *name =
          sl_describe_subject (trace, sl_view_get_selection (view), MAX_NAME_LENGTH);
      g_autofree char *duration = sl_time_format (sl_trace_get_axis (trace), time.end - time.start);

      text = g_strdup_printf ("%s · %s", name, duration);
    }
  else
    text = sl_describe_trace (trace);
  gtk_label_set_text (side->description, text);
  gtk_widget_set_sensitive (side->align, has_selection);
}

static SlItem
find_longest (SlTrace *trace, const GArray *items)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  SlItem longest = SL_NO_ITEM;

  for (guint i = 0; i < items->len; i++)
    {
      SlItem item = g_array_index (items, SlItem, i);

      if (i == 0 || spans[item].end - spans[item].start > spans[longest].end - spans[longest].start)
        longest = item;
    }
  return longest;
}

static void
find_matches (gpointer data, SlJob *job, GError **error)
{
  Highlight *highlight = data;

  for (guint side = 0; side < N_SIDES && !sl_job_is_cancelled (job); side++)
    {
      g_autoptr (GArray) items =
          sl_subject_find_items (highlight->subject, highlight->name, highlight->traces[side]);

      highlight->longest[side] = find_longest (highlight->traces[side], items);
      highlight->matches[side] = sl_item_set_new (sl_trace_get_n_items (highlight->traces[side]));
      for (guint i = 0; i < items->len; i++)
        sl_item_set_add (highlight->matches[side], g_array_index (items, SlItem, i));
    }
}

static void
show_matches (SlLinkedTimelines *self, Highlight *highlight, const GError *error)
{
  for (guint side = 0; side < N_SIDES; side++)
    {
      set_matches (&self->sides[side], g_steal_pointer (&highlight->matches[side]));
      sl_view_select (self->sides[side].view, SL_NO_SELECTION);
      sl_view_reveal_item (self->sides[side].view, highlight->longest[side], SL_REVEAL_PAN);
    }
}

static void
highlight_free (gpointer data)
{
  Highlight *highlight = data;

  for (guint side = 0; side < N_SIDES; side++)
    {
      g_object_unref (highlight->traces[side]);
      g_clear_pointer (&highlight->matches[side], sl_item_set_unref);
    }
  g_free (highlight->name);
  g_free (highlight);
}

void
sl_linked_timelines_highlight (SlLinkedTimelines *self, SlSubject subject, const char *name)
{
  static const SlTaskType type = { find_matches, (SlDoneFunc) show_matches, highlight_free };
  Highlight *highlight = g_new0 (Highlight, 1);

  highlight->subject = subject;
  highlight->name = g_strdup (name);
  for (guint side = 0; side < N_SIDES; side++)
    highlight->traces[side] = g_object_ref (sl_view_get_trace (self->sides[side].view));
  sl_task_start (&self->highlighting, self, &type, highlight);
}

static GtkWidget *
add_button (SlLinkedTimelines *self,
            GtkWidget *bar,
            const char *label,
            const char *tip,
            GCallback handler)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  gtk_widget_set_tooltip_text (button, tip);
  g_signal_connect_swapped (button, "clicked", handler, self);
  gtk_box_append (GTK_BOX (bar), button);
  return button;
}

static GtkWidget *
make_bar (SlLinkedTimelines *self, Side *side, const char *name)
{
  g_autofree char *title =
      g_strdup_printf (side == self->sides ? _ ("Before: %s") : _ ("After: %s"), name);
  GtkWidget *bar = sl_pane_bar_new ();
  GtkWidget *heading = sl_heading_new (title);

  side->description = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "margin-start",
                                    6, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (side->description), "dim-label");
  gtk_widget_set_hexpand (heading, FALSE);
  gtk_box_append (GTK_BOX (bar), heading);
  gtk_box_append (GTK_BOX (bar), GTK_WIDGET (side->description));
  if (side == self->sides)
    add_button (self, bar, _ ("Reset"), _ ("Show both runs whole, from their starts"),
                G_CALLBACK (reset));
  side->align = add_button (self, bar, _ ("Align"), _ ("Make the selected event this run’s zero"),
                            G_CALLBACK (align));
  return bar;
}

static GtkWidget *
make_side (SlLinkedTimelines *self, Side *side, SlChart *chart, const char *name)
{
  GtkGrid *grid = GTK_GRID (gtk_grid_new ());
  GtkWidget *scrollbar;

  side->name = g_strdup (name);
  side->view = sl_view_new (chart);
  side->timeline = sl_timeline_new (side->view);
  scrollbar = gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, sl_timeline_get_scroll (side->timeline));
  gtk_widget_add_css_class (scrollbar, "slim");
  sl_widget_set_name (scrollbar, _ ("Scroll through lanes"));
  if (side == self->sides)
    gtk_widget_set_margin_top (scrollbar, SL_TIMELINE_RULER_HEIGHT);
  else
    {
      sl_timeline_hide_ruler (side->timeline);
      gtk_grid_attach (grid, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL), 0, -1, 2, 1);
    }
  gtk_grid_attach (grid, make_bar (self, side, name), 0, 0, 2, 1);
  gtk_grid_attach (grid, GTK_WIDGET (side->timeline), 0, 1, 1, 1);
  gtk_grid_attach (grid, scrollbar, 1, 1, 1, 1);
  sl_view_watch (side->view, "viewport", G_CALLBACK (follow_viewport), self);
  sl_view_watch (side->view, "selection", G_CALLBACK (describe), self);
  describe (self, NULL, side->view);
  return GTK_WIDGET (grid);
}

static void
sl_linked_timelines_dispose (GObject *object)
{
  SlLinkedTimelines *self = SL_LINKED_TIMELINES (object);

  sl_task_abandon (&self->highlighting);
  for (guint side = 0; side < N_SIDES; side++)
    {
      g_clear_object (&self->sides[side].view);
      g_clear_pointer (&self->sides[side].name, g_free);
    }
  G_OBJECT_CLASS (sl_linked_timelines_parent_class)->dispose (object);
}

static void
sl_linked_timelines_class_init (SlLinkedTimelinesClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_linked_timelines_dispose;
}

static void
sl_linked_timelines_init (SlLinkedTimelines *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}

SlLinkedTimelines *
sl_linked_timelines_new (SlChart *const *charts, const char *const *names)
{
  SlLinkedTimelines *self = g_object_new (SL_TYPE_LINKED_TIMELINES, NULL);
  gboolean second_is_wider;

  for (guint side = 0; side < N_SIDES; side++)
    gtk_box_append (GTK_BOX (self),
                    make_side (self, &self->sides[side], charts[side], names[side]));
  second_is_wider =
      sl_view_get_name_width (self->sides[1].view) > sl_view_get_name_width (self->sides[0].view);
  g_object_bind_property (self->sides[second_is_wider].view, "name-width",
                          self->sides[!second_is_wider].view, "name-width",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  reset (self);
  return self;
}

SlView *
sl_linked_timelines_get_view (SlLinkedTimelines *self, guint side)
{
  return self->sides[side].view;
}

SlFigureComparison
sl_linked_timelines_get_comparison (SlLinkedTimelines *self)
{
  const Side *sides = self->sides;

  return (SlFigureComparison){ sl_view_get_chart (sides[1].view),
                               { sides[0].name, sides[1].name },
                               sl_view_get_notes (sides[1].view),
                               { sides[0].zero, sides[1].zero } };
}
