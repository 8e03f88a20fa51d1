#include "app/panes/sl-flame-painter.h"

#include <glib/gi18n.h>

#include "base/sl-strings.h"

#define MIN_BOX_WIDTH 2
#define MIN_LABEL_WIDTH 24
#define PADDING 4
#define OUTLINE 2
#define MAX_CAPTION 300
#define FADED 110 /* of 256 */

char *
sl_flame_dup_caption (const SlFlame *flame, const SlFlameNode *node)
{
  return node == flame->nodes ? g_strdup (_ ("All shown lanes"))
                              : sl_shorten (sl_flame_get_label (flame, node), MAX_CAPTION);
}

static SlBox
locate (const SlFlameScene *self, const SlFlameNode *node)
{
  const SlFlameNode *sized = node->depth < self->zoomed->depth ? self->zoomed : node;
  double scale = self->width / MAX (self->zoomed->width, 1);

  return (SlBox){ (sized->offset - self->zoomed->offset) * scale,
                  (double) node->depth * SL_FLAME_ROW_HEIGHT - self->scroll, sized->width * scale,
                  SL_FLAME_ROW_HEIGHT - 1 };
}

/* The zoomed node and those of its descendants that are wide enough to see, row by row. */
static GPtrArray *
dup_visible (const SlFlameScene *self)
{
  GPtrArray *nodes = g_ptr_array_new ();

  g_ptr_array_add (nodes, (gpointer) self->zoomed);
  for (guint i = 0; i < nodes->len; i++)
    {
      const SlFlameNode *node = nodes->pdata[i];
      SlFlameNode *children = &self->flame->nodes[node->first_child];

      for (guint k = 0; k < node->n_children && locate (self, &children[k]).width >= MIN_BOX_WIDTH;
           k++)
        g_ptr_array_add (nodes, &children[k]);
    }
  return nodes;
}

guint
sl_flame_scene_count_rows (const SlFlameScene *self)
{
  g_autoptr (GPtrArray) nodes = dup_visible (self);

  return ((const SlFlameNode *) nodes->pdata[nodes->len - 1])->depth + 2;
}

static SlColor
get_color (const SlFlameScene *self, const SlFlameNode *node)
{
  SlTrace *trace = self->flame->trace;
  SlColor color;

  if (node == self->flame->nodes)
    return sl_color_over (self->theme->background, sl_color_with_alpha (self->theme->text, 0.14));
  color =
      sl_palette_get_color (self->palette, &sl_trace_get_spans (trace)[node->longest],
                            sl_thread_get_index (sl_trace_get_thread_of (trace, node->longest)));
  return node->depth < self->zoomed->depth ? sl_color_mix (self->theme->background, color, FADED)
                                           : color;
}

static void
paint_node (const SlFlameScene *self, const SlFlameNode *node, SlCanvas *canvas)
{
  SlBox box = locate (self, node);
  g_autofree char *caption = NULL;
  SlColor color;

  if (box.y + box.height < 0 || box.y > self->height)
    return;
  color = get_color (self, node);
  box.width -= 1;
  if (node == self->marked)
    {
      sl_canvas_fill (canvas, box, self->theme->text);
      sl_canvas_fill (canvas,
                      (SlBox){ box.x + OUTLINE, box.y + OUTLINE, box.width - 2 * OUTLINE,
                               box.height - 2 * OUTLINE },
                      color);
    }
  else
    sl_canvas_fill (canvas, box, color);
  if (box.width < MIN_LABEL_WIDTH)
    return;
  caption = sl_flame_dup_caption (self->flame, node);
  sl_canvas_draw_text (
      canvas, (SlBox){ box.x + PADDING, box.y, box.width - 2 * PADDING, box.height }, caption,
      (SlTextStyle){ SL_FONT_SMALL, sl_color_for_text_on (color), 0,
                     node->detail != 0 ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END });
}

/* Children too narrow to see would otherwise pass for their parent's self time. */
static void
paint_crumbs (const SlFlameScene *self, const SlFlameNode *node, SlCanvas *canvas)
{
  const SlFlameNode *children = &self->flame->nodes[node->first_child];
  guint first = 0;
  SlBox box;
  SlBox last;

  while (first < node->n_children && locate (self, &children[first]).width >= MIN_BOX_WIDTH)
    first++;
  if (first == node->n_children)
    return;
  box = locate (self, &children[first]);
  last = locate (self, &children[node->n_children - 1]);
  box.width = last.x + last.width - box.x;
  sl_canvas_fill (canvas, box, sl_color_with_alpha (self->theme->text, 0.2));
}

void
sl_flame_scene_paint (const SlFlameScene *self, SlCanvas *canvas)
{
  g_autoptr (GPtrArray) nodes = dup_visible (self);

  for (const SlFlameNode *node = self->zoomed; node != self->flame->nodes;)
    {
      node = &self->flame->nodes[node->parent];
      paint_node (self, node, canvas);
    }
  for (guint i = 0; i < nodes->len; i++)
    {
      paint_node (self, nodes->pdata[i], canvas);
      paint_crumbs (self, nodes->pdata[i], canvas);
    }
}

const SlFlameNode *
sl_flame_scene_hit (const SlFlameScene *self, double x, double y)
{
  if (x < 0 || x >= self->width || y < 0)
    return NULL;
  return sl_flame_find (self->flame, (guint) ((y + self->scroll) / SL_FLAME_ROW_HEIGHT),
                        self->zoomed->offset + x / self->width * self->zoomed->width);
}
