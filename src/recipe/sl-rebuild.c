#include "recipe/sl-rebuild.h"

static gboolean
add_part (SlLoader *loader,
          const SlPart *old,
          SlPlacement placement,
          SlTimeSum offset,
          GError **error)
{
  SlPart *part;

  g_return_val_if_fail (old->document->text != NULL, FALSE);
  part = sl_loader_add_document (loader, old->document, &placement, error);
  return part != NULL && sl_part_set_offset (part, offset, error);
}

gboolean
sl_rebuild_add_trace (SlLoader *loader,
                      SlTrace *trace,
                      SlTimeSum shift,
                      guint first_group,
                      GError **error)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];
      SlPlacement placement = part->placement;

      placement.group += first_group;
      if (!add_part (loader, part, placement, placement.offset + shift, error))
        return FALSE;
    }
  return TRUE;
}

SlLoader *
sl_rebuild_begin (SlTrace *trace, SlJob *job, GError **error)
{
  g_autoptr (SlLoader) loader = sl_loader_new (SL_LOAD_KEEP_TEXT, job);

  return sl_rebuild_add_trace (loader, trace, 0, 0, error) ? g_steal_pointer (&loader) : NULL;
}

/* An offset among cycles is a number of cycles, whatever their rate. */
static SlTimeSum
convert_offset (const SlPart *part, SlTimeBase time_base)
{
  if (part->time_base.unit != SL_UNIT_CYCLES || time_base.unit != SL_UNIT_CYCLES)
    return part->placement.offset;
  return sl_time_base_apply (
      time_base, (gint64) sl_time_base_revert (part->time_base, part->placement.offset));
}

SlTrace *
sl_rebuild_with_time_base (SlTrace *trace,
                           const SlPart *only,
                           SlTimeBase time_base,
                           SlJob *job,
                           GError **error)
{
  g_autoptr (SlLoader) loader = sl_loader_new (SL_LOAD_KEEP_TEXT, job);
  const GPtrArray *parts = sl_trace_get_parts (trace);

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];
      SlPlacement placement = part->placement;
      SlTimeSum offset = placement.offset;

      sl_job_set_stage (job, i, parts->len);
      if (only == NULL || only == part)
        {
          placement.time_base = time_base;
          offset = only == NULL ? convert_offset (part, time_base) : offset;
        }
      if (!add_part (loader, part, placement, offset, error))
        return NULL;
    }
  return sl_loader_finish (loader, error);
}
