#include "cli/sl-picture-options.h"

#include <glib/gi18n.h>

#define NOT_GIVEN G_MININT

GOptionEntry *
sl_picture_arguments_init (SlPictureArguments *self, const GOptionEntry *own)
{
  SlFigureOptions *figure = &self->picture.figure;
  const GOptionEntry entries[] = {
    { "width", 0, 0, G_OPTION_ARG_INT, &self->width,
      N_ ("The width in pixels, before scaling (default: 1600)"), "N" },
    { "scale", 0, 0, G_OPTION_ARG_STRING, &self->scale,
      N_ ("Multiply the pixels, such as 2 for print"), N_ ("FACTOR") },
    { "size", 0, 0, G_OPTION_ARG_STRING, &self->size,
      N_ ("The size on paper, such as 8.5cm or 24cmx13.5cm"), N_ ("SIZE") },
    { "font-size", 0, 0, G_OPTION_ARG_STRING, &self->font_size,
      N_ ("The size of text on paper (default: 8pt)"), N_ ("SIZE") },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &figure->dark, N_ ("Use a dark background"), NULL },
    { "color-by", 0, 0, G_OPTION_ARG_STRING, &self->color_by,
      N_ ("What gives a bar its colour: name (the default), category, lane, process, file or "
          "args.PATH"),
      N_ ("KEY") },
    { "dim", 0, 0, G_OPTION_ARG_NONE, &self->dims, N_ ("Dim what --filter would hide"), NULL },
    { "legend", 0, 0, G_OPTION_ARG_STRING, &self->legend,
      N_ ("Names in the legend (default: 15; 0 for none)"), "N|all" },
    { "flows", 0, 0, G_OPTION_ARG_NONE, &figure->shows_flows, N_ ("Draw flows as arrows"), NULL },
    { "one-axis", 0, 0, G_OPTION_ARG_NONE, &figure->has_one_axis,
      N_ ("Draw the time axis only at the bottom"), NULL },
    { "zero-at-start", 0, 0, G_OPTION_ARG_NONE, &figure->counts_from_start,
      N_ ("Count time from the start of the range"), NULL },
    { "no-percentages", 0, 0, G_OPTION_ARG_NONE, &figure->hides_shares,
      N_ ("Leave out how busy each lane is"), NULL },
    { "all-rows", 0, 0, G_OPTION_ARG_NONE, &figure->keeps_all_rows,
      N_ ("Collapse no lane, however tall the picture gets"), NULL },
  };
  GArray *all = g_array_new (TRUE, FALSE, sizeof (GOptionEntry));

  *self = (SlPictureArguments){ SL_PICTURE_OPTIONS_DEFAULT, .width = NOT_GIVEN };
  for (; own->long_name != NULL; own++)
    g_array_append_vals (all, own, 1);
  g_array_append_vals (all, entries, G_N_ELEMENTS (entries));
  return (GOptionEntry *) (gpointer) g_array_free (all, FALSE);
}

void
sl_picture_arguments_clear (SlPictureArguments *self)
{
  g_free (self->legend);
  g_free (self->scale);
  g_free (self->size);
  g_free (self->font_size);
  g_free (self->color_by);
}

static const char *
settle_pixels (SlPictureArguments *self)
{
  SlPictureOptions *picture = &self->picture;
  char *rest = NULL;

  if (self->width != NOT_GIVEN && self->size != NULL)
    return _ ("give --width or --size, not both");
  if (self->width != NOT_GIVEN && (picture->figure.width = self->width) < SL_FIGURE_MIN_WIDTH)
    return _ ("--width must be 400 or more");
  if (self->scale != NULL)
    picture->scale = g_ascii_strtod (self->scale, &rest);
  if ((rest != NULL && *rest != '\0') ||
      !(picture->scale >= SL_PICTURE_MIN_SCALE && picture->scale <= SL_PICTURE_MAX_SCALE))
    return _ ("--scale takes a number from 0.25 to 8");
  return NULL;
}

static const char *
settle_content (SlPictureArguments *self)
{
  guint64 n_names = self->legend != NULL ? SL_LEGEND_ALL : self->picture.figure.n_legend_names;

  if (self->color_by != NULL && sl_key_get_kind (self->color_by) == SL_KEY_UNKNOWN)
    return _ ("--color-by takes name, category, lane, process, file or args.PATH");
  if (self->legend != NULL && !g_str_equal (self->legend, "all") &&
      !g_ascii_string_to_unsigned (self->legend, 10, 0, SL_LEGEND_ALL, &n_names, NULL))
    return _ ("--legend takes a number of names, or all");
  self->picture.figure.n_legend_names = (guint) n_names;
  return NULL;
}

char *
sl_picture_arguments_settle (SlPictureArguments *self)
{
  const char *problem = settle_pixels (self);
  g_autoptr (GError) error = NULL;
  double width = 0;
  double height = 0;
  double font_size = 0;

  if (problem != NULL || (problem = settle_content (self)) != NULL)
    return g_strdup (problem);
  if (self->size != NULL && !sl_picture_parse_size (self->size, &width, &height))
    return g_strdup (_ ("--size takes a width, or a width and a height, in cm, mm, in or pt, such "
                        "as 8.5cm or 24cmx13.5cm"));
  if (self->font_size != NULL && !sl_picture_parse_font_size (self->font_size, &font_size))
    return g_strdup (_ ("--font-size takes a size from 3pt to 72pt"));
  if (height > 0 && self->picture.figure.keeps_all_rows)
    return g_strdup (_ ("--all-rows needs a height that is left open"));
  if ((width > 0 || font_size > 0) &&
      !sl_picture_options_set_print (&self->picture, width, height, font_size, &error))
    return g_strdup (error->message);
  return NULL;
}
