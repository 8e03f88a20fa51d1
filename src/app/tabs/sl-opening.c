#include "app/tabs/sl-opening.h"

#include <glib/gi18n.h>

#include "analysis/build/sl-jobs.h"
#include "app/widgets/sl-files.h"
#include "chart/sl-folding.h"
#include "io/sl-codec.h"
#include "views/sl-known-headers.h"
#include "views/sl-view-loading.h"

#define MAX_NOTICES 3
#define SHARE_BESIDE_PANE 0.62

/* A file that loads in under a second gets no early picture. Each reads many times as much as the
 * last, and together they add a few hundredths to the load. */
#define MIN_EARLY_SIZE ((guint64) 200 << 20)
#define FIRST_EARLY_BYTES ((guint64) 2 << 20)
#define EARLY_GROWTH 16
#define EARLY_SHARE 24
#define USUAL_PACKING 12

SlOpening *
sl_opening_new (GFile *file, SlColorBook *color_book)
{
  SlOpening *self = g_new0 (SlOpening, 1);

  self->file = g_object_ref (file);
  self->found = g_ptr_array_new_with_free_func (g_free);
  self->color_book = sl_color_book_ref (color_book);
  self->known = sl_notes_new ();
  self->selection = SL_NO_SELECTION;
  self->notices = g_string_new (NULL);
  return self;
}

void
sl_opening_free (SlOpening *self)
{
  g_object_unref (self->file);
  sl_read_options_clear (&self->options);
  g_ptr_array_unref (self->found);
  g_free (self->noted);
  g_free (self->stamp);
  sl_color_book_unref (self->color_book);
  g_clear_object (&self->trace);
  g_clear_pointer (&self->home, sl_provenance_unref);
  g_array_unref (self->known);
  g_clear_pointer (&self->state, sl_view_state_free);
  g_clear_pointer (&self->chart, sl_chart_unref);
  g_string_free (self->notices, TRUE);
  g_free (self);
}

static void
add_notice (SlOpening *self, const char *text)
{
  g_string_append_printf (self->notices, self->notices->len > 0 ? "\n%s" : "%s", text);
}

static void
load_view (SlOpening *self, const char *name, SlJob *job, GError **error)
{
  g_autoptr (SlViewFile) view = sl_view_file_read (g_file_peek_path (self->file), name, job, error);

  if (view == NULL ||
      (self->trace = sl_view_file_load (view, self->found, SL_LOAD_KEEP_TEXT, job, error)) == NULL)
    return;
  for (guint i = 0; i < MIN (sl_problems_get_length (view->problems), MAX_NOTICES); i++)
    {
      g_autofree char *line = sl_problem_to_string (sl_problems_get (view->problems, i));

      add_notice (self, line);
    }
  self->state = g_steal_pointer (&view->state);
}

/* The notes in a file always show, and what was written on it since is not lost. */
static GArray *
dup_all_notes (SlOpening *self, const SlRemembered *left)
{
  const GArray *saved = self->state->notes;
  GArray *notes = sl_notes_copy (left->state->notes);

  for (guint i = 0; i < saved->len; i++)
    {
      const SlNote *note = &g_array_index (saved, SlNote, i);

      if (left->has_changed || sl_notes_find (notes, note->time) == NULL)
        sl_notes_add (notes, note->time, note->name, note->text);
    }
  if (!sl_notes_equal (saved, notes))
    add_notice (
        self,
        _ ("The notes have changes that are not in this file. Save it again to pass them on"));
  return notes;
}

static void
note_change (SlOpening *self)
{
  add_notice (
      self,
      _ ("This file has changed since its notes were written, so they may not match the events"));
}

static void
resume (SlOpening *self, SlRemembered *left, gboolean is_view)
{
  g_autoptr (GArray) notes = NULL;

  sl_view_state_fit (left->state, self->trace);
  sl_notes_add_all (self->known, left->state->notes);
  notes = self->state != NULL ? dup_all_notes (self, left) : sl_notes_copy (left->state->notes);
  if (self->state == NULL || (!is_view && !left->has_changed))
    {
      g_clear_pointer (&self->state, sl_view_state_free);
      self->state = g_steal_pointer (&left->state);
      if (left->has_changed)
        sl_view_state_forget_place (self->state);
      if (left->has_changed && sl_notes_count_worded (notes) > 0)
        note_change (self);
    }
  g_array_unref (self->state->notes);
  self->state->notes = g_steal_pointer (&notes);
  if (self->options.columns[SL_ROLE_COLOR] != NULL &&
      g_strcmp0 (self->options.columns[SL_ROLE_COLOR], left->options.columns[SL_ROLE_COLOR]) != 0)
    sl_chart_settings_set_color_by (&self->state->settings, "category");
  else if (self->has_options && self->options.columns[SL_ROLE_COLOR] == NULL &&
           sl_read_options_has_columns (&self->options))
    sl_chart_settings_set_color_by (&self->state->settings, "name");
  if (left->has_moved)
    add_notice (self, _ ("This file has moved or was renamed. Its notes came along"));
}

/* A build is opened to learn what to fix, so its findings show at once. */
static void
make_first_state (SlOpening *self)
{
  self->state = sl_view_state_new ();
  sl_view_state_fit (self->state, self->trace);
  if (!sl_trace_has_jobs (self->trace))
    return;
  self->state->pane = g_strdup ("analysis");
  self->height *= SHARE_BESIDE_PANE;
}

static void
make_chart (SlOpening *self)
{
  SlViewState *state = self->state;
  g_autoptr (SlChart) chart = NULL;

  /* What is prominent at the start of a file must not use up the colours of the whole. */
  sl_view_state_use_colors (state, self->n_early_bytes == 0 ? self->color_book : NULL);
  if (self->n_early_bytes > 0)
    sl_view_state_forget_place (state);
  chart = sl_chart_new (self->trace, &state->settings, NULL);
  if (state->has_settings)
    self->chart = sl_chart_ref (chart);
  else if (sl_trace_has_jobs (self->trace))
    self->chart = sl_fold_evenly (chart, self->height);
  else
    self->chart = sl_fold_for_screen (chart, self->height);
  if (state->selection.lane != NULL)
    self->selection = sl_identity_find (&state->selection, self->trace);
}

/* Another table's unit or order of dates may not be this one's, so it is said. */
static void
note_known_header (SlOpening *self)
{
  SlUnit unit = self->options.time_base.unit;
  g_autofree char *text =
      g_strdup_printf (_ ("Read like the last table with this header, with its numbers in %s. To "
                          "read it otherwise, choose Change Columns in the Import menu"),
                       sl_unit_get_label (unit));

  if (unit != SL_UNIT_AUTO)
    add_notice (self, text);
  if (self->options.date_order != SL_DATE_ORDER_UNKNOWN)
    add_notice (
        self,
        self->options.date_order == SL_DATE_ORDER_DMY
            ? _ ("Its dates were read with the day first, like those of the last table with this "
                 "header. To read them otherwise, choose Change Columns in the Import menu")
            : _ ("Its dates were read with the month first, like those of the last table with this "
                 "header. To read them otherwise, choose Change Columns in the Import menu"));
}

static guint64
plan_early_bytes (const SlOpening *self, SlJob *job)
{
  g_autoptr (GFileInputStream) stream =
      g_file_read (self->file, sl_job_get_cancellable (job), NULL);
  g_autoptr (GFileInfo) info =
      stream != NULL
          ? g_file_input_stream_query_info (stream, G_FILE_ATTRIBUTE_STANDARD_SIZE, NULL, NULL)
          : NULL;
  guint8 head[SL_CODEC_MAGIC_SIZE] = { 0 };
  guint64 size = info != NULL ? (guint64) g_file_info_get_size (info) : 0;
  guint64 packing;
  guint64 bytes;

  if (size == 0 || g_input_stream_read (G_INPUT_STREAM (stream), head, sizeof head, NULL, NULL) < 0)
    return 0;
  packing = sl_codec_find (head, sizeof head) != NULL ? USUAL_PACKING : 1;
  bytes = MIN (MAX (self->n_early_bytes * EARLY_GROWTH, FIRST_EARLY_BYTES / packing),
               size / EARLY_SHARE);
  return size >= MIN_EARLY_SIZE / packing && bytes >= self->n_early_bytes * EARLY_GROWTH / 2 ? bytes
                                                                                             : 0;
}

static SlTrace *
load_file (const SlOpening *self,
           const char *name,
           SlReadOptions options,
           SlJob *job,
           GError **error)
{
  options.max_bytes =
      self->n_early_bytes == 0 && self->is_followed ? G_MAXUINT64 : self->n_early_bytes;
  return sl_load_file (self->file, name, &options, SL_LOAD_KEEP_TEXT, job, error);
}

/* A mapping that does not suit this table is dropped. */
static void
load_by_known_header (SlOpening *self, const char *name, SlJob *job)
{
  g_auto (SlReadOptions) options = { 0 };

  sl_read_options_copy (&options, &self->options);
  if (!sl_known_headers_recall (self->file, &options, job) ||
      (self->trace = load_file (self, name, options, job, NULL)) == NULL)
    return;
  sl_read_options_clear (&self->options);
  sl_read_options_copy (&self->options, &options);
  sl_read_options_clear (&self->home->options);
  sl_read_options_copy (&self->home->options, &options);
  note_known_header (self);
}

static void
recall (SlOpening *self, SlRemembered *left)
{
  self->home = sl_provenance_new_for_file (self->file, &self->options);
  if (self->home == NULL || !self->is_first)
    return;
  sl_remembered_recall (left, self->home);
  if (self->has_options)
    {
      left->has_changed |= !sl_time_base_equal (left->options.time_base, self->options.time_base);
      return;
    }
  sl_read_options_clear (&self->options);
  sl_read_options_copy (&self->options, &left->options);

  sl_read_options_clear (&self->home->options);
  sl_read_options_copy (&self->home->options, &self->options);
}

void
sl_opening_run (SlOpening *self, SlJob *job, GError **error)
{
  g_autofree char *name = sl_file_dup_title (self->file);
  g_auto (SlRemembered) left = { 0 };
  gboolean is_view;

  recall (self, &left);
  is_view = self->home != NULL && sl_path_is_view (g_file_peek_path (self->file));
  self->stamp = is_view ? NULL : sl_file_dup_stamp (self->file);
  self->is_followed &= self->stamp != NULL;
  self->n_early_bytes =
      self->may_be_early && self->stamp != NULL ? plan_early_bytes (self, job) : 0;
  if (!is_view && self->home != NULL && self->is_first && !self->has_options &&
      !sl_read_options_describe_table (&self->options))
    load_by_known_header (self, name, job);
  if (is_view)
    load_view (self, name, job, error);
  else if (self->trace == NULL)
    self->trace = load_file (self, name, self->options, job, error);
  if (self->trace == NULL)
    return;
  if (!is_view && self->home != NULL &&
      (self->state = sl_view_state_read_page (g_file_peek_path (self->file), job)) != NULL)
    sl_view_state_fit (self->state, self->trace);
  if (self->has_options && self->is_first && self->home != NULL)
    sl_known_headers_keep (self->file, &self->options, job);
  if (left.state != NULL)
    resume (self, &left, is_view);
  if (self->state == NULL && self->noted != NULL && self->home != NULL &&
      g_strcmp0 (self->noted, self->home->fingerprint) != 0)
    note_change (self);
  if (self->state == NULL)
    make_first_state (self);
  if (self->is_first)
    make_chart (self);
}
