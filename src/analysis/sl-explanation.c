#include "analysis/sl-explanation.h"

static void
remark_clear (gpointer data)
{
  g_free (((SlRemark *) data)->title);
  g_free (((SlRemark *) data)->text);
}

SlExplanation *
sl_explanation_new (SlTrace *trace, SlItem item)
{
  SlExplanation *self = g_new (SlExplanation, 1);

  *self =
      (SlExplanation){ g_object_ref (trace), item, g_array_new (FALSE, FALSE, sizeof (SlRemark)),
                       g_array_new (FALSE, FALSE, sizeof (SlItem)) };
  g_array_set_clear_func (self->remarks, remark_clear);
  return self;
}

void
sl_explanation_free (SlExplanation *self)
{
  g_array_unref (self->remarks);
  g_array_unref (self->related);
  g_object_unref (self->trace);
  g_free (self);
}

void
sl_explanation_add (SlExplanation *self, const char *title, char *text, SlItem item)
{
  g_array_append_vals (self->remarks, &(SlRemark){ g_strdup (title), text, item }, 1);
}
