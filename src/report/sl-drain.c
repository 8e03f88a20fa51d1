#include "report/sl-drain.h"

#define FLUSH_SIZE ((gsize) 256 << 10)

gboolean
sl_drain_before_row (SlDrain *self, GString *text, guint row, guint n_rows)
{
  if (self != NULL && self->error == NULL && text->len >= FLUSH_SIZE)
    {
      sl_job_set_progress (self->job, (double) row / n_rows);
      sl_output_write (self->output, text->str, text->len, &self->error);
      g_string_truncate (text, 0);
    }
  return self == NULL || self->error == NULL;
}

gboolean
sl_drain_finish (SlDrain *self, const GString *text, GError **error)
{
  if (self->error == NULL)
    return sl_output_write (self->output, text->str, text->len, error) &&
           sl_output_commit (self->output, error);
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}
