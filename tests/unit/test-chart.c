#include "chart/sl-figure.h"
#include "support/sl-test.h"

#define NAMES 160
#define COLUMNS 500
#define HEIGHT 600
#define WHITE 0xffffffff

/* A scene painted to an image, with its plot COLUMNS wide. */
typedef struct
{
  SlChart *chart;
  SlFonts *fonts;
  SlScene scene;
  cairo_surface_t *image;
} Picture;

static void
picture_clear (Picture *picture)
{
  sl_chart_unref (picture->chart);
  sl_fonts_free (picture->fonts);
  cairo_surface_destroy (picture->image);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, picture_clear)

static void
repaint (Picture *picture)
{
  SlRuler no_grid = { 0 };
  cairo_t *cr = cairo_create (picture->image);
  SlCanvas canvas;

  sl_canvas_begin (&canvas, cr, picture->fonts, 1);
  sl_scene_paint (&picture->scene, &no_grid, &canvas);
  sl_canvas_end (&canvas);
  cairo_destroy (cr);
}

static Picture
paint (const char *json, const SlChartSettings *settings)
{
  g_autoptr (SlTrace) trace = sl_test_load (json);
  Picture picture = { sl_chart_new (trace, settings, NULL), sl_fonts_new (),
                      .image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, NAMES + COLUMNS,
                                                           HEIGHT) };

  picture.scene = (SlScene){ picture.chart,
                             sl_theme_get (FALSE, FALSE),
                             sl_viewport_for_range (sl_trace_get_range (trace)),
                             { 0, 0, NAMES + COLUMNS, HEIGHT },
                             NAMES,
                             .selection = SL_NO_SELECTION };
  repaint (&picture);
  return picture;
}

static SlColor
get_pixel (const Picture *picture, int column, double y)
{
  const guchar *line = cairo_image_surface_get_data (picture->image) +
                       (gsize) y * (gsize) cairo_image_surface_get_stride (picture->image);

  return ((const SlColor *) (const void *) line)[NAMES + column] | 0xff000000;
}

/* Near the top of an item's row, above any label. */
static double
get_y (const Picture *picture, SlItem item)
{
  SlBox box;

  g_assert_true (sl_scene_locate_item (&picture->scene, item, &box));
  return box.y + 1;
}

static SlColor
get_color (const Picture *picture, SlItem item)
{
  return sl_palette_get_color (picture->chart->palette,
                               &sl_trace_get_spans (picture->chart->trace)[item], 0);
}

/* How much of @color a pixel has over white, or -1 if it has another hue. */
static double
get_strength (SlColor pixel, SlColor color)
{
  for (guint amount = 0; amount <= 256; amount++)
    if (sl_color_mix (WHITE, color, amount) == pixel)
      return amount / 256.0;
  return -1;
}

static void
test_dense_rows_are_honest (void)
{
  g_autoptr (GString) json = g_string_new ("[{'ph':'X','name':'lone','ts':450500,'dur':1},{'ph':'X'"
                                           ",'name':'last','ts':499999,'dur':1},");
  g_auto (Picture) picture;
  SlItem most;
  double y;

  /* A column is 1,000 µs: 100 are 80% busy, mostly with one name, then 100 are 10% busy. */
  for (int time = 0; time < 200000; time += 50)
    g_string_append_printf (json, "{'ph':'X','name':'%s','ts':%d,'dur':%d},",
                            time % 200 == 0 ? "rare" : "main", time, time < 100000 ? 40 : 5);
  picture = paint (json->str, NULL);
  most = sl_test_find (picture.chart->trace, "main");
  y = get_y (&picture, most);
  for (int x = 2; x < 98; x++)
    {
      g_assert_cmpfloat_with_epsilon (
          get_strength (get_pixel (&picture, x, y), get_color (&picture, most)), 0.83, 0.04);
      g_assert_cmpfloat_with_epsilon (
          get_strength (get_pixel (&picture, x + 100, y), get_color (&picture, most)), 0.23, 0.05);
    }
  for (int x = 200; x < COLUMNS - 1; x++)
    g_assert_true ((get_pixel (&picture, x, y) == WHITE) == (x != 450));
  g_assert_cmpfloat (
      get_strength (get_pixel (&picture, 450, y),
                    get_color (&picture, sl_test_find (picture.chart->trace, "lone"))),
      >, 0.7);
}

static int
count_label_pixels (const Picture *picture, SlItem item, int first, int last)
{
  int count = 0;

  for (int x = first; x < last; x++)
    for (int y = 0; y < 20; y++)
      count += get_pixel (picture, x, get_y (picture, item) + y) !=
               get_pixel (picture, x, get_y (picture, item));
  return count;
}

static void
test_bars_and_labels (void)
{
  g_auto (Picture) picture = paint (
      "[{'ph':'X','name':'a long name that cannot fit its bar','ts':0,'dur':80,'cname':'terrible'},"
      " {'ph':'X','name':'名前 in another script, too long','ts':100,'dur':80},"
      " {'ph':'B','name':'open','ts':300},{'ph':'i','tid':1,'ts':500}]",
      NULL);
  SlItem open = sl_test_find (picture.chart->trace, "open");
  double y = get_y (&picture, open);

  g_assert_cmphex (get_pixel (&picture, 40, y), ==, 0xffb40000);
  g_assert_cmpint (count_label_pixels (&picture, 0, 0, 80), >, 30);
  g_assert_cmpint (count_label_pixels (&picture, 0, 100, 180), >, 30);
  g_assert_cmpint (count_label_pixels (&picture, 0, 78, 100) +
                       count_label_pixels (&picture, 0, 178, 300),
                   ==, 0);
  g_assert_cmphex (get_pixel (&picture, 400, y), ==, get_color (&picture, open));
  g_assert_cmpfloat (get_strength (get_pixel (&picture, 497, y), get_color (&picture, open)), <,
                     0.2);

  picture.scene.viewport = sl_viewport_for_range ((SlRange){ 350000, 400000 });
  repaint (&picture);
  g_assert_cmpint (count_label_pixels (&picture, open, 0, 50), >, 30);
}

static void
test_counter_keeps_its_spike (void)
{
  g_autoptr (GString) json = g_string_new ("[");
  g_auto (Picture) picture;
  double top;

  for (int time = 0; time <= 50000; time++)
    g_string_append_printf (json, "{'ph':'C','name':'c','ts':%d,'args':{'v':%d}},", time,
                            time == 25050 ? 100 : 10);
  picture = paint (json->str, NULL);
  top = picture.chart->layout.tracks[1].top;
  g_assert_cmphex (get_pixel (&picture, 250, top + 10), ==, picture.scene.theme->counter);
  g_assert_cmphex (get_pixel (&picture, 247, top + 10), ==, WHITE);
  g_assert_cmpuint (sl_scene_hit (&picture.scene, 1, NAMES + 250.5, top + 10).selection.sample, ==,
                    25050);
}

static char *
make_random_trace (GRand *random)
{
  GString *json = g_string_new ("[");
  gint64 epoch = g_rand_boolean (random) ? 1750000000000000 : -3000;

  for (int i = g_rand_int_range (random, 5, 3000); i > 0; i--)
    g_string_append_printf (json,
                            "{'ph':'X','name':'n%d','tid':%d,'ts':%" G_GINT64_FORMAT ",'dur':%d},",
                            g_rand_int_range (random, 0, 5), g_rand_int_range (random, 0, 2),
                            epoch + g_rand_int_range (random, 0, 100000),
                            g_rand_int_range (random, 1, 2 << g_rand_int_range (random, 0, 9)));
  return g_string_free (json, FALSE);
}

static void
check_row (const Picture *picture, const SlRows *rows, guint row)
{
  const SlScene *scene = &picture->scene;
  const SlSpan *spans = sl_trace_get_spans (picture->chart->trace);
  double y = get_y (picture, rows->row_starts[row]);
  double covered[COLUMNS] = { 0 };
  gboolean touched[COLUMNS] = { FALSE };

  for (SlItem item = rows->row_starts[row]; item < rows->row_starts[row + 1]; item++)
    {
      double left = sl_scene_locate_time (scene, spans[item].start) - NAMES;
      double right = sl_scene_locate_time (scene, spans[item].end) - NAMES;

      for (int x = (int) CLAMP (left - 1, 0, COLUMNS); x < MIN (right + 1, COLUMNS); x++)
        {
          covered[x] += MAX (MIN (right, x + 1) - MAX (left, x), 0);
          touched[x] |= left < x + 1.001 && right > x - 0.001;
        }
    }
  for (int x = 0; x < COLUMNS && y < HEIGHT; x++)
    {
      SlColor pixel = get_pixel (picture, x, y);
      SlItem hit =
          x % 7 == 0 ? sl_scene_hit (scene, 1, NAMES + x + 0.5, y).selection.item : SL_NO_ITEM;

      g_assert_true (pixel == WHITE ? covered[x] < 1e-6 : touched[x]);
      if (pixel == WHITE || x % 7 != 0)
        continue;
      g_assert_cmpuint (sl_rows_locate (rows, hit), ==, row);
      g_assert_true (get_strength (pixel, get_color (picture, hit)) > 0 ||
                     get_strength (pixel, sl_color_mix (get_color (picture, hit), 0xff000000, 80)) >
                         0);
      g_assert_cmpfloat (sl_scene_locate_time (scene, spans[hit].start), <, NAMES + x + 2);
      g_assert_cmpfloat (sl_scene_locate_time (scene, spans[hit].end), >, NAMES + x - 1);
    }
}

/* At any zoom, exactly the columns that hold something are painted, and the pointer finds an
 * interval of the painted colour there. */
static void
test_paint_and_hits_agree (void)
{
  for (guint seed = 0; seed < 25; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree char *json = make_random_trace (random);
      g_auto (Picture) picture = paint (json, NULL);
      SlTrace *trace = picture.chart->trace;

      for (int zoom = 0; zoom < 8; zoom++)
        {
          for (guint i = 0; i < sl_trace_get_threads (trace)->len; i++)
            for (guint row = 0;
                 row < sl_thread_get_rows (sl_trace_get_threads (trace)->pdata[i])->n_rows; row++)
              check_row (&picture, sl_thread_get_rows (sl_trace_get_threads (trace)->pdata[i]),
                         row);
          sl_viewport_zoom (&picture.scene.viewport, g_rand_double_range (random, 1, 20),
                            g_rand_double (random), sl_trace_get_range (trace), SL_AXIS_TIME);
          repaint (&picture);
        }
    }
}

static void
test_collapsed_row_is_the_union (void)
{
  static const char json[] = "[{'ph':'X','name':'a','tid':1,'ts':0,'dur':100},{'ph':'X','name':'b',"
                             "'tid':1,'ts':90,'dur':110},"
                             " {'ph':'X','name':'c','tid':2,'ts':400,'dur':100}]";
  g_autoptr (SlTrace) trace = sl_test_load (json);
  g_auto (SlChartSettings) settings = { 0 };
  g_auto (Picture) picture;

  sl_chart_settings_change_flags (&settings,
                                  (SlLane *const *) sl_trace_get_processes (trace)->pdata, 1,
                                  SL_TRACK_COLLAPSED, TRUE);
  picture = paint (json, &settings);
  g_assert_cmpuint (picture.chart->layout.n_tracks, ==, 1);
  for (int x = 0; x < COLUMNS; x++)
    g_assert_true ((get_pixel (&picture, x, get_y (&picture, 0)) == picture.scene.theme->heading) ==
                   (x >= 200 && x < 400));
  g_assert_cmpfloat (sl_trace_index_get_busy_shares (picture.chart->index)[0], ==, 0.4);
}

static void
assert_ruler (SlRange range, SlAxis axis, gint64 zero, const char *title, const char *labels)
{
  SlViewport viewport = sl_viewport_for_range (range);
  SlRuler ruler = sl_ruler_new (&viewport, axis, zero, 500);
  g_autofree char *actual = sl_ruler_dup_title (&ruler);
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint tick = 0; tick < ruler.n_ticks; tick++)
    {
      g_autofree char *label = sl_ruler_dup_label (&ruler, tick);

      g_string_append_printf (all, "%s ", label);
    }
  g_assert_cmpstr (actual, ==, title);
  g_assert_cmpstr (all->str, ==, labels);
}

static void
test_ruler (void)
{
  const gint64 epoch = 1750000000000100130;

  assert_ruler ((SlRange){ 1000, 93625000 }, SL_AXIS_CYCLES, 1000, "Time (cycles)",
                "20,000 40,000 60,000 80,000 ");
  assert_ruler ((SlRange){ -250000000, 90000000 }, SL_AXIS_TIME, -250000000, "Time (ms)",
                "-200 -100 0 ");
  assert_ruler ((SlRange){ epoch, epoch + 9000 }, SL_AXIS_TIME, epoch,
                "Time (µs) from 1,750,000,000.00010013 s", "0 +2 +4 +6 +8 ");
  assert_ruler ((SlRange){ epoch, epoch + 3 }, SL_AXIS_TIME, 0,
                "Time (ns) from 1,750,000,000.0001 s", "+130 +131 +132 +133 ");
  for (gint64 length = 10; length < 100000; length += length / 7)
    {
      SlViewport viewport = sl_viewport_for_range ((SlRange){ 1, 1 + length });

      g_assert_cmpuint (sl_ruler_new (&viewport, SL_AXIS_TIME, 0, 250).n_ticks, >=, 2);
    }
}

static void
test_prominent_names_differ (void)
{
  g_autoptr (GString) json =
      g_string_new ("[{'ph':'X','name':'longest','tid':1,'ts':0,'dur':99999},");
  g_autoptr (GHashTable) colors = g_hash_table_new (NULL, NULL);
  g_auto (Picture) picture;
  const SlPaletteEntry *entries;
  guint count;

  for (int name = 0; name < 100; name++)
    for (int i = 0; i < name + 2; i++)
      g_string_append_printf (json, "{'ph':'X','name':'n%d','ts':%d,'dur':1},", name,
                              name * 200 + i);
  picture = paint (json->str, NULL);
  entries = sl_palette_get_entries (picture.chart->palette, &count);
  g_assert_cmpstr (entries[0].label, ==, "n99");
  g_assert_cmpstr (entries[count - 1].label, ==, "longest");
  g_hash_table_add (colors, GUINT_TO_POINTER (entries[count - 1].color));
  for (guint i = 0; i < count - 1; i++)
    g_assert_true (i < 15 ? g_hash_table_add (colors, GUINT_TO_POINTER (entries[i].color))
                          : !g_hash_table_contains (colors, GUINT_TO_POINTER (entries[i].color)));
}

/* More names than are sorted. The frequent ones come last in the file. */
static void
test_legend_of_very_many_names (void)
{
  const guint n_names = 100050;
  g_autoptr (GString) json = g_string_new ("[");
  g_autoptr (GHashTable) labels = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (SlTrace) trace = NULL;
  g_autoptr (SlChart) chart = NULL;
  g_autoptr (GArray) legend = NULL;
  const SlPaletteEntry *entries;
  guint count;

  for (guint i = 0; i < n_names + 3; i++)
    g_string_append_printf (json, "{'ph':'X','name':'n%u','ts':%u,'dur':%u},",
                            i < n_names ? i : n_names - 1 - i % 2, i * 9, 1 + i % 2);
  trace = sl_test_load (json->str);
  chart = sl_chart_new (trace, NULL, NULL);
  entries = sl_palette_get_entries (chart->palette, &count);
  g_assert_cmpstr (entries[0].label, ==, "n100049");
  g_assert_cmpstr (entries[1].label, ==, "n100048");
  g_assert_cmpstr (entries[2].label, ==, "n1");
  g_assert_cmpstr (entries[count - 1].label, ==, "n100046");
  legend = sl_chart_dup_legend (chart, sl_trace_get_range (trace));
  g_assert_cmpuint (legend->len, ==, n_names);
  for (guint i = 0; i < legend->len; i++)
    {
      const SlPaletteEntry *entry = &g_array_index (legend, SlPaletteEntry, i);

      g_assert_true (g_hash_table_add (labels, (char *) entry->label));
      g_assert_cmpuint (entry->count, ==, i < 2 ? 3 - i : 1);
      g_assert_cmphex (entry->color, !=, 0);
    }
}

/* For some of these lengths, rounding puts the end a hair beyond the last column. */
static void
test_instant_at_the_very_end (void)
{
  for (int end = 100; end < 200; end++)
    {
      g_autofree char *json = g_strdup_printf ("[{'ph':'i','ts':0},{'ph':'i','ts':%d}]", end);
      g_autoptr (SlTrace) trace = sl_test_load (json);
      g_autoptr (SlChart) chart = sl_chart_new (trace, NULL, NULL);
      SlViewport all = sl_viewport_for_range (sl_trace_get_range (trace));
      SlProjection projection = sl_projection_new (&all, sl_trace_get_range (trace), COLUMNS);
      SlPixelColumn columns[COLUMNS] = { 0 };

      sl_summary_sample (chart->summary, sl_trace_get_threads (trace)->pdata[0], 0,
                         &(SlSamples){ &projection, G_MAXDOUBLE, .columns = columns });
      g_assert_cmphex (columns[COLUMNS - 1].color, !=, 0);
      g_assert_true (columns[COLUMNS - 1].busy == 0);
    }
}

int
main (int argc, char **argv)
{
  sl_test_init (&argc, &argv);
  g_test_add_func ("/chart/dense-rows-are-honest", test_dense_rows_are_honest);
  g_test_add_func ("/chart/bars-and-labels", test_bars_and_labels);
  g_test_add_func ("/chart/counter-keeps-its-spike", test_counter_keeps_its_spike);
  g_test_add_func ("/chart/paint-and-hits-agree", test_paint_and_hits_agree);
  g_test_add_func ("/chart/collapsed-row-is-the-union", test_collapsed_row_is_the_union);
  g_test_add_func ("/chart/ruler", test_ruler);
  g_test_add_func ("/chart/prominent-names-differ", test_prominent_names_differ);
  g_test_add_func ("/chart/instant-at-the-very-end", test_instant_at_the_very_end);
  g_test_add_func ("/chart/legend-of-very-many-names", test_legend_of_very_many_names);
  return g_test_run ();
}
