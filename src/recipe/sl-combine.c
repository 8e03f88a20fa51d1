#include "recipe/sl-combine.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"

static void
note_origin (SlFootprint *footprint, const SlPart *part)
{
  if (footprint->has_origin || sl_time_base_get_axis (part->time_base) != SL_AXIS_TIME)
    return;
  footprint->has_origin = part->has_origin;
  footprint->origin = (SlTimeSum) part->origin - sl_part_get_offset (part);
}

/* Times that do not fit are refused when the trace is built. */
static gint64
place_time (SlAxis axis, gint64 time, gint64 shift)
{
  return (gint64) CLAMP (sl_axis_convert (time, axis, SL_AXIS_TIME) + shift, -G_MAXINT64,
                         G_MAXINT64);
}

SlFootprint
sl_footprint_of_trace (SlTrace *trace, guint64 clock_hz)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  SlAxis axis = sl_trace_get_axis (trace);
  SlRange range = sl_trace_get_range (trace);
  SlFootprint footprint = { 0 };

  axis = axis == SL_AXIS_CYCLES ? sl_axis_for_clock (clock_hz) : axis;
  footprint.extent =
      (SlRange){ place_time (axis, range.start, 0), place_time (axis, range.end, 0) };

  for (guint i = 0; i < parts->len; i++)
    note_origin (&footprint, parts->pdata[i]);
  return footprint;
}

gboolean
sl_footprints_have_origins (const SlFootprint *footprints, guint count)
{
  for (guint i = 0; i < count; i++)
    if (!footprints[i].has_origin)
      return FALSE;
  return TRUE;
}

static void
align_origins (SlFootprint *footprints, guint count)
{
  SlTimeSum earliest = footprints[0].origin;

  for (guint i = 0; i < count; i++)
    earliest = MIN (earliest, footprints[i].origin);
  for (guint i = 0; i < count; i++)
    footprints[i].shift = footprints[i].origin - earliest;
}

static void
align_starts (SlFootprint *footprints, guint count)
{
  for (guint i = 0; i < count; i++)
    footprints[i].shift = (SlTimeSum) footprints[0].extent.start - footprints[i].extent.start;
}

void
sl_footprints_align (SlFootprint *footprints, guint count, SlAlignment alignment)
{
  for (guint i = 0; i < count; i++)
    footprints[i].shift = 0;
  if (alignment == SL_ALIGN_STARTS)
    align_starts (footprints, count);
  else if (alignment == SL_ALIGN_ORIGINS && sl_footprints_have_origins (footprints, count))
    align_origins (footprints, count);
}

/* Until the loader finishes, a part's times are as its file has them. */
static SlAxis
survey_groups (const GPtrArray *parts, SlFootprint *footprints)
{
  SlAxis axis = SL_AXIS_TIME;

  for (guint i = 0; i < parts->len; i++)
    {
      SlPart *part = parts->pdata[i];
      SlFootprint *footprint = &footprints[part->placement.group];

      sl_part_settle_time_base (part);
      note_origin (footprint, part);
      if (sl_range_is_empty (part->drawn) || part->placement.host != 0)
        continue;
      sl_range_include (
          &footprint->extent,
          place_time (sl_part_get_axis (part), part->drawn.start, part->document->shift),
          place_time (sl_part_get_axis (part), part->drawn.end, part->document->shift));
      axis = sl_time_base_get_axis (part->time_base);
    }
  return axis;
}

/* Among sound files, one that is no trace would otherwise pass unnoticed. */
static gboolean
check_groups (const GPtrArray *parts, const SlFootprint *footprints, GError **error)
{
  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];

      if (sl_range_is_empty (footprints[part->placement.group].extent))
        {
          g_set_error (error, SL_ERROR, SL_ERROR_NOT_A_TRACE,
                       _ ("%s: it holds no trace events to show, so it cannot be combined"),
                       part->document->name);
          return FALSE;
        }
    }
  return TRUE;
}

/* The traces of one archive stay on their common clock, whatever the other files have. */
static void
align_within_files (SlFootprint *footprints, guint count, const guint *files)
{
  for (guint first = 0, end = 1; first < count; end++)
    if (end == count || files[end] != files[first])
      {
        sl_footprints_align (footprints + first, end - first, SL_ALIGN_ORIGINS);
        first = end;
      }
}

static gboolean
add_offsets (SlFootprint *footprints,
             guint count,
             const guint *files,
             char *const *offsets,
             SlAxis axis,
             GError **error)
{
  gint64 offset;

  for (guint i = 0; offsets != NULL && i < count; i++)
    if (files[i] > 0)
      {
        if (!sl_time_parse (offsets[files[i] - 1], axis, &offset, error))
          return FALSE;
        footprints[i].shift += offset;
      }
  return TRUE;
}

gboolean
sl_combine_place_groups (SlLoader *loader,
                         SlAlignment alignment,
                         const guint *files,
                         char *const *offsets,
                         GError **error)
{
  const GPtrArray *parts = sl_loader_get_parts (loader);
  guint count = sl_parts_count_groups (parts);
  g_autofree SlFootprint *footprints = g_new0 (SlFootprint, count);
  SlAxis axis;

  for (guint i = 0; i < count; i++)
    footprints[i].extent = SL_RANGE_EMPTY;
  axis = survey_groups (parts, footprints);
  if (!check_groups (parts, footprints, error))
    return FALSE;
  sl_footprints_align (footprints, count, alignment);
  if (alignment == SL_ALIGN_NONE ||
      (alignment == SL_ALIGN_ORIGINS && !sl_footprints_have_origins (footprints, count)))
    align_within_files (footprints, count, files);
  if (!add_offsets (footprints, count, files, offsets, axis, error))
    return FALSE;
  for (guint i = 0; i < parts->len; i++)
    {
      SlPart *part = parts->pdata[i];

      if (!sl_part_set_offset (
              part, part->placement.offset + footprints[part->placement.group].shift, error))
        return FALSE;
    }
  return TRUE;
}
