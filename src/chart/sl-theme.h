#pragma once

#include <glib.h>

/* 0xaarrggbb, not premultiplied. */
typedef guint32 SlColor;

static inline SlColor
sl_color_with_alpha (SlColor color, double alpha)
{
  return (SlColor) (alpha * 255) << 24 | (color & 0xffffff);
}

/* The opaque colour that @amount parts in 256 of @top give over @bottom. */
static inline SlColor
sl_color_mix (SlColor bottom, SlColor top, guint amount)
{
  guint32 red_blue = (top & 0xff00ff) * amount + (bottom & 0xff00ff) * (256 - amount);
  guint32 green = (top & 0xff00) * amount + (bottom & 0xff00) * (256 - amount);

  return 0xff000000 | (((red_blue & 0xff00ff00) | (green & 0xff0000)) >> 8);
}

static inline SlColor
sl_color_over (SlColor bottom, SlColor top)
{
  return sl_color_mix (bottom, top, (top >> 24) + (top >> 31));
}

/* Near black or white, whichever contrasts more with @background. */
SlColor sl_color_for_text_on (SlColor background);

typedef struct
{
  SlColor background;
  SlColor names;   /* behind the lanes' names */
  SlColor heading; /* behind a process's name */
  SlColor line;
  SlColor grid;
  SlColor text;
  SlColor dim_text;
  SlColor accent;
  SlColor marker;
  SlColor counter; /* no label has it */
  double faintest; /* the strength of a column that is barely busy */
} SlTheme;

const SlTheme *sl_theme_get (gboolean dark, gboolean high_contrast);
