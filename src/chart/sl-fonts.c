#include "chart/sl-fonts.h"

#include <math.h>
#include <string.h>

#include "base/sl-strings.h"

#define FAMILIES "Cantarell, Adwaita Sans, Noto Sans, Sans"
#define ELLIPSIS 0x2026
#define ZERO_WIDTH_SPACE "\u200b"
#define N_LATIN 0x180

/* No label is wider than this many characters, and clang's can have 142,000. */
#define MAX_CHARACTERS 600
#define MIN_CHARACTERS 3

typedef struct
{
  double advance; /* 0 until measured */
  SlGlyph *glyphs[SL_GLYPH_PHASES];
} Character;

struct _SlFonts
{
  PangoLayout *layouts[SL_N_FONTS];
  Character characters[SL_N_FONTS][N_LATIN]; /* the ellipsis takes the place of NUL */
  const double *sizes;
  double scale;
  GString *fitted;
};

static SlFonts *
make_fonts (const double *sizes)
{
  SlFonts *self = g_new0 (SlFonts, 1);
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();
  PangoAttrList *attributes = pango_attr_list_new ();

  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("kern=0,liga=0,calt=0"));
  for (SlFont font = 0; font < SL_N_FONTS; font++)
    {
      PangoFontDescription *description = pango_font_description_new ();

      pango_font_description_set_family_static (description, FAMILIES);
      pango_font_description_set_absolute_size (description, sizes[font] * PANGO_SCALE);
      if (font >= SL_FONT_BOLD)
        pango_font_description_set_weight (description, PANGO_WEIGHT_BOLD);
      self->layouts[font] = pango_layout_new (context);
      pango_layout_set_font_description (self->layouts[font], description);
      pango_layout_set_attributes (self->layouts[font], attributes);
      pango_layout_set_auto_dir (self->layouts[font], FALSE);
      pango_font_description_free (description);
    }
  pango_attr_list_unref (attributes);
  cairo_font_options_destroy (options);
  g_object_unref (context);
  self->sizes = sizes;
  self->fitted = g_string_new (NULL);
  return self;
}

SlFonts *
sl_fonts_new (void)
{
  static const double sizes[SL_N_FONTS] = { SL_FONT_SIZE, 11, SL_FONT_SIZE, 20 };

  return make_fonts (sizes);
}

SlFonts *
sl_fonts_new_for_print (void)
{
  static const double sizes[SL_N_FONTS] = { SL_FONT_SIZE, SL_FONT_SIZE, SL_FONT_SIZE,
                                            1.2 * SL_FONT_SIZE };

  return make_fonts (sizes);
}

static void
drop_glyphs (SlFonts *self)
{
  for (SlFont font = 0; font < SL_N_FONTS; font++)
    for (guint i = 0; i < N_LATIN; i++)
      for (guint phase = 0; phase < SL_GLYPH_PHASES; phase++)
        g_clear_pointer (&self->characters[font][i].glyphs[phase], g_free);
}

void
sl_fonts_free (SlFonts *self)
{
  drop_glyphs (self);
  for (SlFont font = 0; font < SL_N_FONTS; font++)
    g_object_unref (self->layouts[font]);
  g_string_free (self->fitted, TRUE);
  g_free (self);
}

double
sl_fonts_get_drop (SlFonts *self, SlFont font)
{
  return 0.34 * self->sizes[font];
}

double
sl_fonts_get_line_height (SlFonts *self, SlFont font)
{
  return ceil (1.25 * self->sizes[font]);
}

static inline gboolean
is_cached (gunichar character)
{
  return (character >= ' ' && character < 0x7f) || character == ELLIPSIS ||
         (character >= 0xa0 && character < N_LATIN && character != 0xad);
}

static PangoLayout *
lay_out_character (SlFonts *self, SlFont font, gunichar character)
{
  char text[8];

  pango_layout_set_text (self->layouts[font], text, g_unichar_to_utf8 (character, text));
  return self->layouts[font];
}

static double
get_width (PangoLayout *layout)
{
  int width;

  pango_layout_get_size (layout, &width, NULL);
  return (double) width / PANGO_SCALE;
}

double
sl_fonts_get_advance (SlFonts *self, SlFont font, gunichar character)
{
  Character *entry = &self->characters[font][character == ELLIPSIS ? 0 : character];

  if (G_UNLIKELY (entry->advance == 0))
    entry->advance = get_width (lay_out_character (self, font, character));
  return entry->advance;
}

/* It is filled as a path, because older Cairo puts glyphs on whole pixels only. */
static SlGlyph *
render_glyph (PangoLayout *layout, double scale, guint phase)
{
  PangoLayoutLine *line = pango_layout_get_line_readonly (layout, 0);
  PangoRectangle ink;
  SlGlyph box;
  SlGlyph *glyph;
  cairo_surface_t *surface;
  cairo_t *cr;

  pango_layout_line_get_pixel_extents (line, &ink, NULL);
  box.left = (int) floor (ink.x * scale);
  box.top = (int) floor (ink.y * scale);
  box.width = ((int) ceil (ink.width * scale) + 2 + 3) / 4 * 4;
  box.height = (int) ceil (ink.height * scale) + 1;
  glyph = g_malloc0 (sizeof box + (gsize) box.width * (gsize) box.height);
  *glyph = box;

  surface = cairo_image_surface_create_for_data (glyph->coverage, CAIRO_FORMAT_A8, box.width,
                                                 box.height, box.width);
  cr = cairo_create (surface);
  cairo_translate (cr, (double) phase / SL_GLYPH_PHASES - box.left, -box.top);
  cairo_scale (cr, scale, scale);
  cairo_move_to (cr, 0, 0);
  pango_cairo_layout_line_path (cr, line);
  cairo_fill (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return glyph;
}

const SlGlyph *
sl_fonts_get_glyph (SlFonts *self, SlFont font, gunichar character, double scale, guint phase)
{
  SlGlyph **glyph = &self->characters[font][character == ELLIPSIS ? 0 : character].glyphs[phase];

  if (G_UNLIKELY (scale != self->scale))
    {
      drop_glyphs (self);
      self->scale = scale;
    }
  if (G_UNLIKELY (*glyph == NULL))
    *glyph = render_glyph (lay_out_character (self, font, character), scale, phase);
  return *glyph;
}

/* The characters that fit, taken from one or both ends of a text. */
typedef struct
{
  const char *head_end;
  const char *tail_start;
  double width;
  guint count;
} Cut;

/* Returns FALSE on meeting a character that has no cached glyph. */
static gboolean
cut_latin (SlFonts *self, SlFont font, double max_width, PangoEllipsizeMode mode, Cut *cut)
{
  while (cut->head_end < cut->tail_start && cut->count < MAX_CHARACTERS)
    {
      gboolean from_tail =
          mode == PANGO_ELLIPSIZE_START || (mode == PANGO_ELLIPSIZE_MIDDLE && cut->count % 2 == 1);
      const char *next = from_tail ? g_utf8_prev_char (cut->tail_start) : cut->head_end;
      gunichar character = (guint8) *next < 0x80 ? (gunichar) *next : g_utf8_get_char (next);
      double advance;

      if (!is_cached (character))
        return FALSE;
      advance = sl_fonts_get_advance (self, font, character);
      if (cut->width + advance > max_width)
        break;
      cut->width += advance;
      cut->count++;
      if (from_tail)
        cut->tail_start = next;
      else
        cut->head_end = g_utf8_next_char (next);
    }
  return TRUE;
}

static double
set_shortened (SlFonts *self, SlFont font, const char *text, glong keep, PangoEllipsizeMode mode)
{
  glong length = g_utf8_strlen (text, -1);
  glong tail = mode == PANGO_ELLIPSIZE_START ? keep : 0;

  if (mode == PANGO_ELLIPSIZE_MIDDLE)
    tail = keep / 2;
  g_string_assign (self->fitted, text);
  if (keep < length)
    {
      g_string_truncate (self->fitted,
                         (gsize) (g_utf8_offset_to_pointer (text, keep - tail) - text));
      g_string_append (g_string_append (self->fitted, "…"),
                       g_utf8_offset_to_pointer (text, length - tail));
    }
  pango_layout_set_text (self->layouts[font], self->fitted->str, -1);
  return get_width (self->layouts[font]);
}

static double
fit_any_script (SlFonts *self,
                SlFont font,
                const char *raw,
                double max_width,
                PangoEllipsizeMode mode)
{
  g_autofree char *text = sl_shorten (raw, MAX_CHARACTERS);
  glong keep = g_utf8_strlen (text, -1);
  double width = set_shortened (self, font, text, keep, mode);

  while (width > max_width)
    {
      keep = MIN (keep - 1, (glong) ((double) keep * max_width / width));
      if (keep < 1)
        return 0;
      width = set_shortened (self, font, text, keep, mode);
    }
  return width;
}

double
sl_fonts_fit (SlFonts *self,
              SlFont font,
              const char *text,
              double max_width,
              PangoEllipsizeMode mode,
              const char **fitted,
              gboolean *is_latin)
{
  const Cut nothing = { text, text + strlen (text), 0, 0 };
  Cut cut = nothing;

  *fitted = text;
  *is_latin = cut_latin (self, font, max_width, mode, &cut);
  if (!*is_latin)
    cut.width = fit_any_script (self, font, text, max_width, mode);
  else if (cut.head_end == cut.tail_start)
    return cut.width;
  else
    {
      cut = nothing;
      cut.width = sl_fonts_get_advance (self, font, ELLIPSIS);
      cut_latin (self, font, max_width, mode, &cut);
      if (cut.count < MIN_CHARACTERS)
        return 0;
      g_string_append_len (g_string_truncate (self->fitted, 0), text, cut.head_end - text);
      g_string_append (g_string_append (self->fitted, "…"), cut.tail_start);
    }
  *fitted = self->fitted->str;
  return cut.width;
}

double
sl_fonts_measure (SlFonts *self, SlFont font, const char *text)
{
  const char *fitted;
  gboolean is_latin;

  return sl_fonts_fit (self, font, text, G_MAXFLOAT, PANGO_ELLIPSIZE_END, &fitted, &is_latin);
}

void
sl_fonts_show (SlFonts *self, SlFont font, const char *text, cairo_t *cr)
{
  pango_layout_set_text (self->layouts[font], text, -1);
  pango_cairo_show_layout_line (cr, pango_layout_get_line_readonly (self->layouts[font], 0));
}

GStrv
sl_fonts_wrap (SlFonts *self, SlFont font, const char *text, double width)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  g_autoptr (PangoLayout) layout = pango_layout_copy (self->layouts[font]);

  /* Pango breaks no word at its underscores, and a lane's name is often one such word. */
  g_autoptr (GString) breakable = g_string_new (text);

  g_string_replace (breakable, "_", "_" ZERO_WIDTH_SPACE, 0);
  pango_layout_set_text (layout, breakable->str, -1);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width (layout, (int) (MAX (width - 1, 1) * PANGO_SCALE));
  for (const GSList *link = pango_layout_get_lines_readonly (layout); link != NULL;
       link = link->next)
    {
      const PangoLayoutLine *line = link->data;
      g_autoptr (GString) piece =
          g_string_new_len (pango_layout_get_text (layout) + line->start_index, line->length);

      g_string_replace (piece, ZERO_WIDTH_SPACE, "", 0);
      g_strv_builder_add (lines, g_strchomp (piece->str));
    }
  return g_strv_builder_end (lines);
}
