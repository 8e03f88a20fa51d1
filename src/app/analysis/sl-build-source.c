#include "app/analysis/sl-build-source.h"

#include "analysis/sl-ranking.h"
#include "app/sl-window.h"

#define PENDING_KEY "sl-pending-occurrence"

static SlBuildSource *
source_new (SlBuild *build)
{
  SlBuildSource *self = g_rc_box_new0 (SlBuildSource);

  self->build = sl_build_ref (build);
  self->axis = sl_build_get_axis (build);
  return self;
}

SlBuildSource *
sl_build_source_new_for_folder (SlBuildFolder *folder, gpointer page)
{
  SlBuildSource *self = source_new (folder->build);

  self->folder = sl_build_folder_ref (folder);
  g_weak_ref_init (&self->page, page);
  return self;
}

SlBuildSource *
sl_build_source_new_for_view (SlBuild *build, SlView *view, SlRange range)
{
  SlBuildSource *self = source_new (build);

  self->view = g_object_ref (view);
  self->trace = g_object_ref (sl_view_get_trace (view));
  self->range = range;
  return self;
}

SlBuildSource *
sl_build_source_ref (SlBuildSource *self)
{
  return g_rc_box_acquire (self);
}

static void
clear_source (gpointer data)
{
  SlBuildSource *self = data;

  sl_build_unref (self->build);
  g_clear_pointer (&self->folder, sl_build_folder_unref);
  g_weak_ref_clear (&self->page);
  g_clear_object (&self->view);
  g_clear_object (&self->trace);
}

void
sl_build_source_unref (SlBuildSource *self)
{
  g_rc_box_release_full (self, clear_source);
}

GArray *
sl_build_source_find (SlBuildSource *self, SlSubject subject, const SlBuildRow *row, SlJob *job)
{
  g_autoptr (GArray) all = NULL;
  g_auto (SlRanking) longest = { 0 };

  if (self->folder != NULL)
    return sl_build_folder_find_occurrences (self->folder, subject, row, job);
  all = sl_build_find_occurrences (self->build, subject, row, 0, self->trace);
  sl_ranking_init (&longest, sizeof (SlOccurrence), SL_BUILD_MAX_OCCURRENCES,
                   sl_occurrence_compare);
  for (guint i = 0; i < all->len; i++)
    {
      const SlOccurrence *one = &g_array_index (all, SlOccurrence, i);

      if (sl_span_reaches (&sl_trace_get_spans (self->trace)[one->item], self->range))
        sl_ranking_offer (&longest, one);
    }
  return g_array_ref (sl_ranking_settle (&longest));
}

/* The tab may show another version of the file, in which the item is something else. */
static void
zoom_to (SlView *view, const SlOccurrence *occurrence)
{
  SlTrace *trace = sl_view_get_trace (view);
  const SlSpan *spans = sl_trace_get_spans (trace);

  if (occurrence->item < sl_trace_get_n_items (trace) &&
      spans[occurrence->item].start == occurrence->range.start)
    sl_view_reveal_item (view, occurrence->item, SL_REVEAL_FIT);
  else
    sl_view_fit (view, occurrence->range);
}

static void
zoom_to_pending (SlPage *page)
{
  g_autofree SlOccurrence *occurrence = g_object_steal_data (G_OBJECT (page), PENDING_KEY);

  g_signal_handlers_disconnect_by_func (page, zoom_to_pending, NULL);
  zoom_to (sl_page_get_view (page), occurrence);
}

static void
open_file (SlBuildSource *self, guint file, const SlOccurrence *occurrence)
{
  g_autoptr (GtkWidget) widget = g_weak_ref_get (&self->page);
  SlPage *page = sl_window_open (SL_WINDOW (gtk_widget_get_root (widget)),
                                 g_array_index (self->folder->files, SlNamedFile, file).file, NULL);

  if (occurrence == NULL)
    return;
  g_object_set_data_full (G_OBJECT (page), PENDING_KEY, g_memdup2 (occurrence, sizeof *occurrence),
                          g_free);
  if (sl_page_get_view (page) != NULL)
    zoom_to_pending (page);
  else
    g_signal_connect (page, "loaded", G_CALLBACK (zoom_to_pending), NULL);
}

void
sl_build_source_show (SlBuildSource *self, guint file, const SlOccurrence *occurrence)
{
  if (self->folder != NULL)
    open_file (self, file, occurrence);
  else if (occurrence != NULL)
    sl_view_reveal_item (self->view, occurrence->item, SL_REVEAL_FIT);
}
