#include "chart/sl-theme.h"

static double
linear (SlColor color, guint shift)
{
  double value = (color >> shift & 0xff) / 255.0;

  /* Within 0.01 of the sRGB curve, and cheap enough for every label of a frame. */
  return value * value * (0.3 * value + 0.7);
}

SlColor
sl_color_for_text_on (SlColor background)
{
  double luminance = 0.2126 * linear (background, 16) + 0.7152 * linear (background, 8) +
                     0.0722 * linear (background, 0);

  return luminance > 0.2 ? 0xff0c0c0e : 0xffffffff;
}

const SlTheme *
sl_theme_get (gboolean dark, gboolean high_contrast)
{
  static const SlTheme themes[2][2] = {
    { { 0xffffffff, 0xfffafafa, 0xffeeeef0, 0xffdfdfe2, 0xffeeeef0, 0xff26262a, 0xff6b6b72,
        0xff1c71d8, 0xffc01c28, 0xff4a5a70, 0.13 },
      { 0xffffffff, 0xffffffff, 0xffe4e4e4, 0xff77777a, 0xffc8c8c8, 0xff000000, 0xff2e2e2e,
        0xff0b4fa8, 0xffa0000c, 0xff2a3646, 0.3 } },
    { { 0xff1e1e1e, 0xff242424, 0xff303033, 0xff3a3a3d, 0xff2c2c2f, 0xffececee, 0xffa2a2a8,
        0xff78aeed, 0xffff7b63, 0xffa3b3c8, 0.17 },
      { 0xff101010, 0xff101010, 0xff333333, 0xff909090, 0xff484848, 0xffffffff, 0xffdcdcdc,
        0xff9cc7ff, 0xffffa090, 0xffd0dcec, 0.35 } },
  };

  return &themes[dark != FALSE][high_contrast != FALSE];
}
