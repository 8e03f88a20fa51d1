#pragma once

#include <pango/pangocairo.h>

/* The chart's fonts, for one thread.
 *
 * Shaping a label with Pango costs as much as painting a whole row, so Latin text is measured and
 * drawn from single cached glyphs. Kerning is off everywhere, so both ways give the same width. */
typedef struct _SlFonts SlFonts;

typedef enum
{
  SL_FONT_NORMAL,
  SL_FONT_SMALL,
  SL_FONT_BOLD,
  SL_FONT_TITLE,
  SL_N_FONTS,
} SlFont;

#define SL_FONT_SIZE 12.5 /* of the normal one, in logical pixels */
#define SL_GLYPH_PHASES 4

/* Coverage, a byte for each device pixel, placed relative to the pen on the baseline. */
typedef struct
{
  int left;
  int top;
  int width;
  int height;
  guint8 coverage[];
} SlGlyph;

SlFonts *sl_fonts_new (void);

/* In print no text may be smaller than the size that was asked for. */
SlFonts *sl_fonts_new_for_print (void);
void sl_fonts_free (SlFonts *fonts);

/* Shortens @text to @max_width, into @fitted, and returns its width. That is 0 if too little of it
 * would be left to read. @is_latin tells whether sl_fonts_get_glyph() can draw it. */
double sl_fonts_fit (SlFonts *fonts,
                     SlFont font,
                     const char *text,
                     double max_width,
                     PangoEllipsizeMode mode,
                     const char **fitted,
                     gboolean *is_latin);
double sl_fonts_measure (SlFonts *fonts, SlFont font, const char *text);

/* The lines into which @text breaks at @width; one at least. */
GStrv sl_fonts_wrap (SlFonts *fonts, SlFont font, const char *text, double width);
double sl_fonts_get_line_height (SlFonts *fonts, SlFont font);

/* How far the baseline lies below the optical middle of a line. */
double sl_fonts_get_drop (SlFonts *fonts, SlFont font);
double sl_fonts_get_advance (SlFonts *fonts, SlFont font, gunichar character);

/* @phase is the pen's position within a pixel, in SL_GLYPH_PHASES steps. */
const SlGlyph *sl_fonts_get_glyph (SlFonts *fonts,
                                   SlFont font,
                                   gunichar character,
                                   double scale,
                                   guint phase);

/* Draws @text through Pango, with its baseline starting at the current point. */
void sl_fonts_show (SlFonts *fonts, SlFont font, const char *text, cairo_t *cr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlFonts, sl_fonts_free)
