#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "chart/sl-figure-private.h"
#include "chart/sl-folding.h"
#include "model/sl-coverage.h"

/* Where everything in a figure goes. */

#define MAX_TAG_ROWS 8
#define MAX_TITLE_LENGTH 300
#define MAX_ATTEMPTS 12

/* Of a height that is given. */
#define LEGEND_SHARE 0.2
#define NOTES_SHARE 0.15
#define TAGS_SHARE 0.12

/* Names that need more of the width are wrapped. */
#define NAMES_SHARE 0.25
#define NARROW_NAMES_SHARE 0.45
#define NARROW_NAMES_WIDTH 260
#define MIN_NAMES_WIDTH 70

static const SlFigureSpacing on_screen = { .margin = 24, .ruler = 26, .legend_row = 22, .gap = 10 };
static const SlFigureSpacing in_print = { .margin = 4, .ruler = 22, .legend_row = 17, .gap = 5 };

SlRange
sl_figure_choose_range (SlTrace *trace, SlRange wanted)
{
  SlRange range = sl_range_clip (wanted, sl_trace_get_range (trace));

  return sl_range_is_all (wanted) || sl_range_is_empty (range) ? sl_trace_get_main_range (trace)
                                                               : range;
}

static gint64
translate (const SlFigure *self, gint64 time, guint from)
{
  const gint64 *zeros = self->options.comparison.zeros;
  SlTimeSum moved = sl_axis_convert ((SlTimeSum) time - zeros[from],
                                     sl_trace_get_axis (self->panels[from].chart->trace),
                                     sl_trace_get_axis (self->panels[!from].chart->trace)) +
                    zeros[!from];

  return (gint64) CLAMP (moved, -G_MAXINT64, G_MAXINT64);
}

/* Either run may reach beyond the other. */
static void
choose_ranges (SlFigure *self)
{
  SlRange wanted = self->options.range;
  SlRange *range = &self->panels[0].range;
  SlRange second;

  *range = sl_figure_choose_range (self->panels[0].chart->trace, wanted);
  if (self->n_panels == 1)
    return;
  second = sl_trace_get_main_range (self->panels[1].chart->trace);
  *range = sl_trace_get_main_range (self->panels[0].chart->trace);
  sl_range_include (range, translate (self, second.start, 1), translate (self, second.end, 1));
  if (!sl_range_is_empty (sl_range_clip (wanted, *range)))
    *range = sl_range_clip (wanted, *range);
  self->panels[1].range =
      (SlRange){ translate (self, range->start, 0), translate (self, range->end, 0) };
}

/* The notes of two runs share the top of the figure, so each says whose it is. */
static void
join_notes (SlFigure *self)
{
  const GArray *sides[] = { self->options.notes, self->options.comparison.notes };

  self->options.notes = self->joint_notes = sl_notes_new ();
  for (guint side = 0; side < G_N_ELEMENTS (sides); side++)
    for (guint i = 0; sides[side] != NULL && i < sides[side]->len; i++)
      {
        const SlNote *note = &g_array_index (sides[side], SlNote, i);
        g_autofree char *words = *note->name != '\0'
                                     ? g_strdup (note->name)
                                     : sl_note_dup_label (note, self->panels[side].chart->trace);
        g_autofree char *name =
            g_strdup_printf (side == 0 ? _ ("Before: %s") : _ ("After: %s"), words);
        SlRange time = note->time;

        if (side > 0)
          time = (SlRange){ translate (self, time.start, 1), translate (self, time.end, 1) };
        sl_notes_add (self->joint_notes, time, sl_note_is_worded (note) ? name : "", note->text);
      }
}

static void
set_up_scene (SlFigure *self, SlPanel *panel)
{
  const SlFigureOptions *options = &self->options;

  panel->busy_shares = sl_busy_shares_new (
      panel->chart->trace, sl_figure_choose_range (panel->chart->trace, panel->range),
      sl_chart_settings_get_unhidden (&panel->chart->settings));
  panel->scene = (SlScene){
    .chart = panel->chart,
    .theme = sl_theme_get (options->dark, FALSE),
    .viewport = sl_viewport_for_range (panel->range),
    .box = { self->spacing->margin, 0, options->width - 2 * self->spacing->margin, 0 },
    .shows_all_flows = options->shows_flows,
    .wraps_names = TRUE,
    .hides_shares = options->hides_shares,
    .busy_shares = panel->busy_shares,
    .selection = SL_NO_SELECTION,
  };
}

static SlChart *
choose_spacing (SlChart *chart, double height)
{
  SlChartSettings settings = chart->settings;

  settings.is_tight = height > 0 && sl_fold_measure (chart) > height;
  return settings.is_tight ? sl_chart_new (chart->trace, &settings, chart) : sl_chart_ref (chart);
}

/* With a @height above 0, the panels fold or grow to share it. Returns whether any was folded. */
static gboolean
choose_charts (SlFigure *self, double height)
{
  gboolean is_fixed = self->options.height > 0;
  gboolean is_folded = FALSE;

  for (SlPanel *panel = self->panels; panel < self->panels + self->n_panels; panel++)
    {
      double share = height / self->n_panels;
      g_autoptr (SlChart) spaced = choose_spacing (panel->chart, is_fixed ? share : 0);
      gboolean folds = height > 0 && sl_fold_measure (spaced) > share;
      g_autoptr (SlChart) chart =
          folds ? sl_fold_to_fit (spaced, share, is_fixed) : sl_chart_ref (spaced);
      SlChartSettings settings = chart->settings;

      /* A chart of its own, since its tracks are stretched. Print has no room for high rows. */
      settings.height = is_fixed ? share : self->options.is_for_print;
      g_clear_pointer (&panel->drawn, sl_chart_unref);
      panel->scene.chart = panel->drawn = sl_chart_new (chart->trace, &settings, chart);
      is_folded |= folds;
    }
  return is_folded;
}

static void
word_remark (SlFigure *self, gboolean is_folded)
{
  guint n_left_out = 0;
  g_autofree char *count = NULL;

  for (guint i = 0; i < self->n_panels; i++)
    n_left_out +=
        self->panels[i].drawn->layout.n_left_out - self->panels[i].chart->layout.n_left_out;
  count = sl_format_count (n_left_out);
  g_clear_pointer (&self->remark, g_free);
  if (n_left_out > 0)
    self->remark = g_strdup_printf (
        ngettext ("To fit the picture, lanes are collapsed, and %s lane is left out.",
                  "To fit the picture, lanes are collapsed, and %s lanes are left out.",
                  n_left_out),
        count);
  else if (is_folded)
    self->remark =
        g_strdup (_ ("To fit the picture, lanes are collapsed: one row stands for several."));
}

static void
fit_names (SlFigure *self)
{
  double width = self->panels[0].scene.box.width;
  double limit =
      floor (MAX (width * NAMES_SHARE, MIN (width * NARROW_NAMES_SHARE, NARROW_NAMES_WIDTH)));
  double widest = MIN_NAMES_WIDTH;

  for (guint i = 0; i < self->n_panels; i++)
    widest = MAX (widest, sl_scene_measure_names (&self->panels[i].scene, self->fonts) +
                              self->spacing->gap);
  for (SlPanel *panel = self->panels; panel < self->panels + self->n_panels; panel++)
    {
      SlLayout *layout = &panel->drawn->layout;
      g_autofree double *heights = g_new (double, layout->n_tracks);

      panel->scene.name_width = MIN (widest, limit);
      for (guint i = 0; i < layout->n_tracks; i++)
        heights[i] = sl_scene_measure_name_height (&panel->scene, self->fonts, &layout->tracks[i]);
      sl_layout_stretch (layout, heights);
      panel->scene.box.height = layout->height;
    }
}

static void
line_clear (gpointer data)
{
  g_free (((SlFigureLine *) data)->text);
}

static void
add_line (SlFigure *self, SlBox box, const char *text, SlTextStyle style)
{
  g_array_append_vals (self->lines, &(SlFigureLine){ box, g_strdup (text), style }, 1);
}

/* Wraps @text at the end of the figure so far, from @left to the right margin. */
static void
add_paragraph (SlFigure *self, double left, const char *text, SlTextStyle style)
{
  double width = self->options.width - self->spacing->margin - left;
  double height = sl_fonts_get_line_height (self->fonts, style.font) + 1;
  g_auto (GStrv) lines = sl_fonts_wrap (self->fonts, style.font, text, width);

  for (guint i = 0; lines[i] != NULL; i++, self->height += height)
    add_line (self, (SlBox){ left, self->height, width, height }, lines[i], style);
}

/* Without these, a reader would take the picture for all there is, or not know its colours. */
static void
place_choices (SlFigure *self)
{
  const SlScene *scene = &self->panels[0].scene;
  const SlChartSettings *settings = &scene->chart->settings;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *line = NULL;

  if (settings->filter != NULL)
    g_string_printf (text, _ ("Filter: %s"), settings->filter->text);
  if (sl_palette_get_kind (scene->chart->palette) == SL_KEY_ARGUMENT)
    g_string_append_printf (g_string_append (text, text->len > 0 ? " · " : ""), _ ("Colours: %s"),
                            sl_key_get_title (settings->color_by));
  if (sl_trace_is_partial (scene->chart->trace))
    g_string_append (g_string_append (text, text->len > 0 ? " · " : ""),
                     _ ("The trace was still being written"));
  if (text->len == 0)
    return;
  line = sl_shorten (text->str, MAX_TITLE_LENGTH);
  add_paragraph (self, self->spacing->margin, line,
                 (SlTextStyle){ .color = scene->theme->dim_text });
  self->height += self->spacing->gap;
}

static void
place_head (SlFigure *self)
{
  const SlScene *scene = &self->panels[0].scene;
  const SlFigureOptions *options = &self->options;
  g_autofree char *title =
      sl_shorten (options->title != NULL ? options->title : "", MAX_TITLE_LENGTH);
  /* Translators: the title of the column of lane names, each of which has its busy share beside it.
   */
  const char *heading = options->hides_shares ? _ ("Lane") : _ ("Lane, % busy");

  self->height = floor (self->spacing->margin * 0.75);
  if (*title != '\0')
    {
      add_paragraph (self, self->spacing->margin, title,
                     (SlTextStyle){ SL_FONT_TITLE, .color = scene->theme->text });
      self->height += self->spacing->gap;
    }
  place_choices (self);
  self->upper_ruler_top = self->height;
  if (options->has_one_axis)
    return;
  if (!sl_trace_get_presentation (scene->chart->trace).lists_tasks &&
      sl_fonts_measure (self->fonts, SL_FONT_BOLD, heading) + self->spacing->ruler <
          scene->name_width)
    add_line (self,
              (SlBox){ scene->box.x, self->height, scene->name_width, self->spacing->ruler - 5 },
              heading, (SlTextStyle){ SL_FONT_BOLD, .color = scene->theme->text });
  self->height += self->spacing->ruler;
}

static void
place_panels (SlFigure *self)
{
  const SlFigureOptions *options = &self->options;

  g_clear_pointer (&self->tags, g_array_unref);
  if (options->notes != NULL)
    {
      double n_rows =
          options->height > 0 ? options->height * TAGS_SHARE / SL_TAG_ROW_HEIGHT : MAX_TAG_ROWS;

      self->tags = sl_scene_dup_tags (&self->panels[0].scene, self->fonts, options->notes,
                                      (guint) CLAMP (n_rows, 1, MAX_TAG_ROWS));
      self->height += sl_tags_count_rows (self->tags) * SL_TAG_ROW_HEIGHT;
    }
  for (guint i = 0; i < self->n_panels; i++)
    {
      SlScene *scene = &self->panels[i].scene;

      if (self->n_panels > 1)
        {
          g_autofree char *name =
              sl_shorten (sl_figure_get_run_name (options->comparison.names, i), MAX_TITLE_LENGTH);
          g_autofree char *caption =
              g_strdup_printf (i == 0 ? _ ("Before: %s") : _ ("After: %s"), name);

          self->height += i > 0 ? self->spacing->gap : 2;
          add_paragraph (self, scene->box.x, caption,
                         (SlTextStyle){ SL_FONT_BOLD, .color = scene->theme->text });
          self->height += 3;
        }
      scene->box.y = self->height;
      self->height += scene->box.height;
    }
}

static void
place_axis (SlFigure *self)
{
  const SlPanel *first = &self->panels[0];
  SlBox plot = sl_scene_get_plot (&first->scene);
  gint64 zero =
      self->options.counts_from_start ? first->range.start : self->options.comparison.zeros[0];
  g_autofree char *title = NULL;

  self->ruler = sl_ruler_for_trace (first->chart->trace, first->scene.viewport, zero, plot.width);
  title = sl_ruler_dup_title (&self->ruler);
  self->lower_ruler_top = self->height;
  self->height += self->spacing->ruler;
  add_paragraph (self, plot.x, title,
                 (SlTextStyle){ SL_FONT_BOLD, first->scene.theme->text, .align = 0.5 });
}

static void
place_note (SlFigure *self, const SlNote *note)
{
  const SlScene *scene = &self->panels[0].scene;
  g_autofree char *label = sl_note_dup_label (note, scene->chart->trace);
  g_auto (GStrv) paragraphs = g_strsplit (note->text, "\n", -1);

  if (self->options.omits_note_texts || *note->text == '\0' || g_str_equal (label, note->text) ||
      sl_range_is_empty (sl_range_clip (note->time, self->panels[0].range)))
    return;
  self->height += self->spacing->gap;
  add_paragraph (self, scene->box.x, label,
                 (SlTextStyle){ SL_FONT_BOLD, .color = scene->theme->marker });
  for (guint i = 0; paragraphs[i] != NULL; i++)
    {
      g_autofree char *text = sl_printable (paragraphs[i], -1);

      add_paragraph (self, scene->box.x, text, (SlTextStyle){ .color = scene->theme->text });
    }
}

static void
place_notes (SlFigure *self)
{
  const GArray *notes = self->options.notes;
  double top = self->height;
  guint n_lines = self->lines->len;

  for (guint i = 0; notes != NULL && i < notes->len; i++)
    place_note (self, &g_array_index (notes, SlNote, i));
  if (self->options.height > 0 && self->height - top > self->options.height * NOTES_SHARE)
    {
      g_autofree char *before = g_steal_pointer (&self->remark);

      self->height = top;
      g_array_set_size (self->lines, n_lines);
      self->remark = g_strjoin (" ", _ ("The texts of the notes do not fit."), before, NULL);
    }
}

static void
place_foot (SlFigure *self)
{
  const SlScene *scene = &self->panels[0].scene;
  const SlPanel *second = &self->panels[1];

  sl_figure_legend_clear (&self->legend);
  sl_figure_legend_init (
      &self->legend, sl_chart_dup_legend (scene->chart, self->panels[0].range),
      self->n_panels > 1 ? sl_chart_dup_legend (second->drawn, second->range) : NULL,
      self->options.n_legend_names, self->fonts,
      (SlBox){ .width = scene->box.width, .height = self->options.height * LEGEND_SHARE },
      self->spacing->legend_row);
  self->height += self->legend.n_rows > 0 ? self->spacing->gap : 0;
  self->legend_top = self->height;
  self->height += self->legend.n_rows * self->legend.row_height;
  place_notes (self);
  if (self->remark != NULL)
    {
      self->height += self->spacing->gap;
      add_paragraph (self, scene->box.x, self->remark,
                     (SlTextStyle){ .color = scene->theme->dim_text });
    }
  self->height += floor (self->spacing->margin * 0.75);
}

/* Returns the height of the tracks. */
static double
lay_out (SlFigure *self, double tracks_height)
{
  word_remark (self, choose_charts (self, tracks_height));
  fit_names (self);
  g_array_set_size (self->lines, 0);
  place_head (self);
  place_panels (self);
  place_axis (self);
  place_foot (self);
  return self->panels[0].scene.box.height + self->panels[1].scene.box.height;
}

/* How much room is left for the tracks depends on what is folded, so it takes some attempts. */
static void
lay_out_within (SlFigure *self, double height)
{
  double room = height;

  for (guint attempt = 0; attempt < MAX_ATTEMPTS && room > 0; attempt++)
    {
      double used = lay_out (self, room);

      if (self->height <= height && attempt > 0)
        break;
      /* At first it learns what the rest takes. Later, wrapped names may have overfilled the room.
       */
      room = attempt == 0 ? height - (self->height - used)
                          : MAX (room - MAX (self->height - height, 1 << attempt), 1);
    }
  self->height = MAX (self->height, height);
}

SlFigure *
sl_figure_new (SlChart *chart, const SlFigureOptions *options)
{
  SlFigure *self = g_new0 (SlFigure, 1);

  self->options = *options;

  /* The rows name the tasks already. */
  if (sl_trace_get_presentation (chart->trace).lists_tasks &&
      (chart->settings.color_by == NULL || sl_palette_get_kind (chart->palette) == SL_KEY_LANE) &&
      options->n_legend_names != SL_LEGEND_ALL)
    self->options.n_legend_names = 0;
  self->spacing = options->is_for_print ? &in_print : &on_screen;
  self->fonts = options->is_for_print ? sl_fonts_new_for_print () : sl_fonts_new ();
  self->lines = g_array_new (FALSE, FALSE, sizeof (SlFigureLine));
  g_array_set_clear_func (self->lines, line_clear);
  self->panels[self->n_panels++].chart = sl_chart_ref (chart);
  if (options->comparison.chart != NULL)
    self->panels[self->n_panels++].chart = sl_chart_ref (options->comparison.chart);
  choose_ranges (self);
  if (self->n_panels > 1)
    join_notes (self);
  for (guint i = 0; i < self->n_panels; i++)
    set_up_scene (self, &self->panels[i]);
  if (options->height > 0)
    lay_out_within (self, options->height);
  else
    lay_out (self, options->keeps_all_rows ? 0 : SL_FIGURE_MAX_TRACKS_HEIGHT);
  return self;
}

void
sl_figure_free (SlFigure *self)
{
  for (SlPanel *panel = self->panels; panel < self->panels + self->n_panels; panel++)
    {
      sl_chart_unref (panel->chart);
      sl_chart_unref (panel->drawn);
      g_free (panel->busy_shares);
    }
  g_clear_pointer (&self->tags, g_array_unref);
  sl_figure_legend_clear (&self->legend);
  g_array_unref (self->lines);
  g_clear_pointer (&self->joint_notes, g_array_unref);
  sl_fonts_free (self->fonts);
  g_free (self->remark);
  g_free (self);
}

double
sl_figure_get_height (const SlFigure *self)
{
  return self->height;
}

const char *
sl_figure_get_remark (const SlFigure *self)
{
  return self->remark;
}
