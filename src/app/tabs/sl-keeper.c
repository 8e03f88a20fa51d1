#include "app/tabs/sl-keeper.h"

#include <glib/gi18n.h>

#include "app/view/sl-time-map.h"
#include "app/widgets/sl-widgets.h"

#define PAUSE_MILLISECONDS 1000

/* A file that holds a version of the trace. */
typedef struct
{
  GFile *file;
  SlProvenance *provenance;
  SlTrace *trace;
  GArray *known;
} Home;

struct _SlKeeper
{
  GObject parent_instance;

  SlView *view;
  SlWorkspace *workspace;
  GArray *homes;
  double scroll;
  gboolean is_adopting; /* a new trace, which is not the user's doing */
  gboolean is_touched;
  gboolean is_dirty;
  gboolean is_urgent; /* more than the place has changed */
  gboolean has_moved; /* since the timer last came */
  gboolean has_warned;
  guint timer;
};

G_DEFINE_FINAL_TYPE (SlKeeper, sl_keeper, G_TYPE_OBJECT)

SlView *
sl_keeper_restore_view (const SlOpening *opening)
{
  const SlViewState *state = opening->state;
  SlView *view = sl_view_new (opening->chart);

  if (!sl_range_is_empty (state->zoom))
    sl_view_set_viewport (view, sl_viewport_for_range (state->zoom));
  sl_view_set_range (view, state->range);
  sl_view_select (view, opening->selection);
  sl_view_take_notes (view, sl_notes_copy (state->notes));
  sl_view_set_shows_all_flows (view, state->shows_all_flows);
  sl_view_set_name_width (view, state->name_width);
  sl_view_set_sight (view, (SlSight){ state->scroll, 0, G_MAXUINT });
  return view;
}

static gint64
map_time (gconstpointer map, gint64 time)
{
  return sl_time_map_apply (map, time);
}

SlViewState *
sl_keeper_dup_state (SlKeeper *self, SlTrace *trace)
{
  const SlChart *chart = sl_view_get_chart (self->view);
  SlRange shown = sl_viewport_get_range (sl_view_get_viewport (self->view));
  SlSelection selection = sl_view_get_selection (self->view);
  SlViewState *state = sl_view_state_new ();
  SlTimeMap map;

  sl_notes_add_all (state->notes, sl_view_get_notes (self->view));
  sl_chart_settings_copy (&state->settings, sl_view_get_settings (self->view));
  g_clear_pointer (&state->settings.matches, sl_item_set_unref);
  state->has_settings = TRUE;
  state->colors = sl_palette_dup_pages (chart->palette);
  state->shows_all_flows = sl_view_get_shows_all_flows (self->view);
  state->name_width = sl_view_get_name_width (self->view);
  state->scroll = sl_view_get_sight (self->view).scroll;
  state->pane = g_strdup (sl_workspace_get_pane (self->workspace));
  state->range = sl_view_get_range (self->view);
  if (!sl_range_equal (sl_range_clip (shown, sl_trace_get_range (chart->trace)),
                       sl_trace_get_main_range (chart->trace)))
    state->zoom = shown;
  if (trace == chart->trace && !sl_selection_is_empty (selection))
    state->selection = sl_identity_of (trace, selection);
  if (trace != chart->trace && sl_time_map_init (&map, chart->trace, trace, shown))
    sl_view_state_map_times (state, map_time, &map);
  sl_view_state_fit (state, trace);
  return state;
}

void
sl_keeper_keep (SlKeeper *self)
{
  gboolean history_is_on;

  /* An early picture lacks the place that was remembered, and must not replace it unasked. */
  if (!self->is_touched && sl_trace_is_partial (sl_view_get_trace (self->view)))
    return;
  g_object_get (gtk_settings_get_default (), "gtk-recent-files-enabled", &history_is_on, NULL);
  for (guint i = 0; self->is_dirty && i < self->homes->len; i++)
    {
      Home *home = &g_array_index (self->homes, Home, i);
      SlViewState *state = sl_keeper_dup_state (self, home->trace);
      g_autoptr (GArray) known = home->known;

      home->known = sl_notes_copy (state->notes);
      sl_remembered_keep (home->provenance, state, known, !history_is_on);
    }
  self->is_dirty = self->is_urgent = FALSE;
}

static void
warn_of_loss (SlKeeper *self, const char *reason)
{
  AdwMessageDialog *dialog;

  if (self->has_warned || !gtk_widget_get_mapped (GTK_WIDGET (self->workspace)))
    return;
  self->has_warned = TRUE;
  dialog = sl_message_dialog_new (self->workspace, _ ("Notes Cannot Be Remembered"), NULL);
  adw_message_dialog_format_body (dialog, _ ("To keep them, save a view or a web page.\n\n%s"),
                                  reason);
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

/* It comes once more after the last change, to see how writing went. A new place waits for a pause,
 * as writing thousands of lanes would take the processor from the frames. */
static gboolean
on_timer (gpointer data)
{
  SlKeeper *self = data;
  g_autoptr (GError) error = sl_remembered_take_error ();
  gboolean was_dirty = self->is_dirty;

  if (error != NULL)
    warn_of_loss (self, error->message);
  if (self->is_urgent || !self->has_moved)
    sl_keeper_keep (self);
  self->has_moved = FALSE;
  if (!was_dirty)
    self->timer = 0;
  return was_dirty;
}

static void
mark_dirty (SlKeeper *self)
{
  self->is_dirty = TRUE;
  if (self->timer == 0)
    self->timer = g_timeout_add (PAUSE_MILLISECONDS, on_timer, self);
}

static void
on_changed (SlKeeper *self)
{
  self->is_urgent = TRUE;
  mark_dirty (self);
}

static void
on_moved (SlKeeper *self)
{
  self->is_touched |= !self->is_adopting;
  self->has_moved = TRUE;
  mark_dirty (self);
}

static void
on_touched (SlKeeper *self)
{
  self->is_touched |= !self->is_adopting;
  on_changed (self);
}

static void
on_trace_changed (SlKeeper *self)
{
  self->is_adopting = TRUE;
}

static void
on_chart_changed (SlKeeper *self)
{
  self->is_adopting = FALSE;
}

gboolean
sl_keeper_is_touched (SlKeeper *self)
{
  return self->is_touched;
}

static void
on_sight_changed (SlKeeper *self)
{
  if (self->scroll != sl_view_get_sight (self->view).scroll)
    on_moved (self);
  self->scroll = sl_view_get_sight (self->view).scroll;
}

static void
on_notes_changed (SlKeeper *self)
{
  if (self->homes->len > 0 || self->has_warned ||
      sl_notes_count_worded (sl_view_get_notes (self->view)) == 0)
    return;
  self->has_warned = TRUE;
  sl_widget_toast (self->workspace,
                   _ ("This trace is not a local file. To keep its notes, save it"));
}

static void
add_home (SlKeeper *self,
          GFile *file,
          SlProvenance *provenance,
          SlTrace *trace,
          const GArray *known)
{
  Home home = { g_object_ref (file), sl_provenance_ref (provenance), g_object_ref (trace),
                sl_notes_copy (known) };

  g_array_append_val (self->homes, home);
}

/* The notes that it last kept for @file, which it no longer keeps. */
static GArray *
remove_home (SlKeeper *self, GFile *file)
{
  for (guint i = 0; i < self->homes->len; i++)
    if (g_file_equal (g_array_index (self->homes, Home, i).file, file))
      {
        GArray *known = g_array_ref (g_array_index (self->homes, Home, i).known);

        g_array_remove_index (self->homes, i);
        return known;
      }
  return NULL;
}

void
sl_keeper_note_opened (SlKeeper *self, const SlOpening *opening)
{
  g_autoptr (GArray) known = NULL;

  sl_keeper_keep (self);
  known = remove_home (self, opening->file);
  g_array_set_size (self->homes, 0);
  if (opening->home != NULL)
    add_home (self, opening->file, opening->home, opening->trace,
              known != NULL ? known : opening->known);
  if (opening->has_options || opening->notices->len > 0 || (known != NULL && known->len > 0))
    on_changed (self);
}

void
sl_keeper_add_notes (SlKeeper *self, const SlViewState *state)
{
  g_autoptr (SlViewState) read = sl_view_state_copy (state);
  GArray *notes = sl_notes_copy (sl_view_get_notes (self->view));

  sl_view_state_fit (read, sl_view_get_trace (self->view));
  sl_notes_add_all (notes, read->notes);
  sl_view_take_notes (self->view, notes);
}

void
sl_keeper_note_saved (SlKeeper *self, GFile *file, SlTrace *trace, gboolean holds_notes)
{
  g_autoptr (SlProvenance) provenance =
      sl_provenance_new (g_file_peek_path (file), NULL, &(SlReadOptions){ 0 });
  g_autoptr (GArray) known = remove_home (self, file);

  /* A view or page that was saved beside the trace stays as it was saved. */
  if (!holds_notes || known != NULL || self->homes->len == 0)
    add_home (self, file, provenance, trace,
              known != NULL ? known : sl_view_get_notes (self->view));
  on_changed (self);
  sl_keeper_keep (self);
}

char *
sl_keeper_dup_noted (SlKeeper *self, GFile *file)
{
  for (guint i = 0; i < self->homes->len; i++)
    if (g_file_equal (g_array_index (self->homes, Home, i).file, file) &&
        sl_notes_count_worded (sl_view_get_notes (self->view)) > 0)
      return g_strdup (g_array_index (self->homes, Home, i).provenance->fingerprint);
  return NULL;
}

static void
home_clear (gpointer data)
{
  Home *home = data;

  g_object_unref (home->file);
  sl_provenance_unref (home->provenance);
  g_object_unref (home->trace);
  g_array_unref (home->known);
}

static void
sl_keeper_finalize (GObject *object)
{
  SlKeeper *self = SL_KEEPER (object);

  sl_keeper_keep (self);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_array_unref (self->homes);
  g_object_unref (self->view);
  G_OBJECT_CLASS (sl_keeper_parent_class)->finalize (object);
}

static void
sl_keeper_class_init (SlKeeperClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_keeper_finalize;
}

static void
sl_keeper_init (SlKeeper *self)
{
  self->homes = g_array_new (FALSE, FALSE, sizeof (Home));
  g_array_set_clear_func (self->homes, home_clear);
}

SlKeeper *
sl_keeper_new (SlView *view, SlWorkspace *workspace)
{
  static const char *const properties[] = { "settings", "selection",       "range",
                                            "notes",    "shows-all-flows", "grouping" };
  SlKeeper *self = g_object_new (SL_TYPE_KEEPER, NULL);

  self->view = g_object_ref (view);
  self->workspace = workspace;
  self->scroll = sl_view_get_sight (view).scroll;
  for (gsize i = 0; i < G_N_ELEMENTS (properties); i++)
    sl_view_watch (view, properties[i], G_CALLBACK (on_touched), self);
  sl_view_watch (view, "viewport", G_CALLBACK (on_moved), self);
  sl_view_watch (view, "name-width", G_CALLBACK (on_changed), self);
  sl_view_watch (view, "trace", G_CALLBACK (on_trace_changed), self);
  sl_view_watch (view, "chart", G_CALLBACK (on_chart_changed), self);
  sl_view_watch (view, "sight", G_CALLBACK (on_sight_changed), self);
  sl_view_watch (view, "notes", G_CALLBACK (on_notes_changed), self);
  g_signal_connect_object (workspace, "pane-changed", G_CALLBACK (on_touched), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (workspace, "unmap", G_CALLBACK (sl_keeper_keep), self,
                           G_CONNECT_SWAPPED);
  return self;
}
