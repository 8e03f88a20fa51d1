#include "export/save/sl-mover.h"

#include "base/sl-decimal.h"
#include "model/sl-id-map.h"

/* Far from the ids that programs count up to, and still exact in a viewer that uses doubles. */
#define FIRST_FREE_ID G_GUINT64_CONSTANT (1000000000000)

struct _SlMover
{
  SlTimeBase time_base;
  SlIdMap *pids; /* these two are NULL unless there are several groups */
  SlIdMap *ids;
  GString *pid;
  GString *scratch;
};

/* The documents' own time base, if they share one in which their offsets are exact. */
static SlTimeBase
choose_time_base (SlTrace *trace)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  SlTimeBase first = sl_parts_find (parts, 0)->time_base;

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];

      if (!sl_time_base_equal (part->time_base, first) ||
          (first.clock_hz != 0 && part->placement.offset != 0))
        return (SlTimeBase){ .unit = sl_trace_get_axis (trace) == SL_AXIS_CYCLES ? SL_UNIT_CYCLES
                                                                                 : SL_UNIT_US };
    }
  return first;
}

SlMover *
sl_mover_new (SlTrace *trace)
{
  SlMover *self = g_new0 (SlMover, 1);

  self->time_base = choose_time_base (trace);
  self->pid = g_string_new (NULL);
  self->scratch = g_string_new (NULL);
  if (sl_parts_count_groups (sl_trace_get_parts (trace)) > 1)
    {
      self->pids = sl_id_map_new_for_processes (trace);
      self->ids = sl_id_map_new (FIRST_FREE_ID);
    }
  return self;
}

void
sl_mover_free (SlMover *self)
{
  g_clear_pointer (&self->pids, sl_id_map_free);
  g_clear_pointer (&self->ids, sl_id_map_free);
  g_string_free (self->pid, TRUE);
  g_string_free (self->scratch, TRUE);
  g_free (self);
}

SlTimeBase
sl_mover_get_time_base (SlMover *self)
{
  return self->time_base;
}

void
sl_mover_write_time (SlMover *self, gint64 time, GString *out)
{
  sl_decimal_write (out, sl_time_base_revert (self->time_base, time),
                    sl_unit_get_scale (self->time_base.unit));
}

static SlDecimalResult
read_ticks (const SlPart *part, const SlEvent *event, SlField field, gint64 *ticks)
{
  SlSlice value = sl_json_unquote (sl_event_get (event, field));

  if (value.data == NULL)
    return SL_DECIMAL_INVALID;
  return sl_decimal_parse_padded (value.data, value.length,
                                  sl_unit_get_scale (part->time_base.unit), ticks);
}

gboolean
sl_mover_read_time (const SlPart *part, const SlEvent *event, SlTimeSum *time)
{
  gint64 ticks;

  if (read_ticks (part, event, SL_FIELD_TS, &ticks) != SL_DECIMAL_OK)
    return FALSE;
  *time = sl_time_base_apply (part->time_base, ticks) + part->placement.offset;
  return TRUE;
}

/* Both ends are rounded, as they were for the trace, so that neighbours still meet. */
static gboolean
move_duration (SlMover *self, const SlPart *part, gint64 start, SlEventEdit *edit)
{
  gint64 duration = 0;
  SlDecimalResult result = read_ticks (part, edit->event, SL_FIELD_DUR, &duration);
  gint64 end;

  if (result == SL_DECIMAL_INVALID)
    return TRUE;
  if (result == SL_DECIMAL_OVERFLOW || __builtin_add_overflow (start, MAX (duration, 0), &end) ||
      end == SL_OPEN_END)
    return sl_event_get_phase (edit->event) != 'X';
  if (sl_time_base_equal (part->time_base, self->time_base))
    return TRUE;
  if (duration < 0)
    g_string_append (sl_event_edit_set (edit, SL_FIELD_DUR), "-1");
  else
    sl_decimal_write (sl_event_edit_set (edit, SL_FIELD_DUR),
                      sl_time_base_apply (part->time_base, end) -
                          sl_time_base_apply (part->time_base, start),
                      sl_unit_get_scale (self->time_base.unit));
  return TRUE;
}

static gboolean
move_times (SlMover *self, const SlPart *part, SlEventEdit *edit)
{
  gint64 start = 0;
  SlDecimalResult result = read_ticks (part, edit->event, SL_FIELD_TS, &start);

  if (result == SL_DECIMAL_INVALID)
    return TRUE;
  if (result == SL_DECIMAL_OVERFLOW || start == SL_OPEN_END)
    return sl_event_get_phase (edit->event) == 'M';
  if (!sl_event_edit_has_set (edit, SL_FIELD_TS))
    sl_decimal_write (sl_event_edit_set (edit, SL_FIELD_TS),
                      sl_time_base_apply (part->time_base, start) + part->placement.offset,
                      sl_unit_get_scale (self->time_base.unit));
  return move_duration (self, part, start, edit);
}

/* As the decoder has it: a missing id is 0, and 7, "7" and 7.0 are one id. */
static const char *
read_id (SlSlice value, GString *text)
{
  gint64 thousandths;

  g_string_truncate (text, 0);
  if (value.data == NULL)
    g_string_append_c (text, '0');
  else if (sl_json_skip_digits (value.data) == value.data + value.length)
    g_string_append_len (text, value.data, (gssize) value.length);
  else if (sl_json_is_number (value.data, value.length) &&
           sl_decimal_parse (value.data, value.length, 3, &thousandths) == SL_DECIMAL_OK &&
           thousandths >= 0 && thousandths % 1000 == 0)
    sl_decimal_write (text, thousandths, 3);
  else
    sl_json_decode (value, text);
  return text->str;
}

const char *
sl_mover_read_pid (SlMover *self, const SlPart *part, const SlEvent *event)
{
  const char *pid = read_id (sl_event_get (event, SL_FIELD_PID), self->pid);
  const char *new_pid =
      self->pids != NULL ? sl_id_map_rename (self->pids, part->placement.group, pid) : NULL;

  return new_pid != NULL ? new_pid : pid;
}

const char *
sl_mover_read_tid (SlMover *self, const SlEvent *event)
{
  return read_id (sl_event_get (event, SL_FIELD_TID), self->scratch);
}

static void
move_id (SlMover *self, SlIdMap *map, guint group, SlField field, SlEventEdit *edit)
{
  const char *id = read_id (sl_event_get (edit->event, field), self->scratch);
  const char *new_id = sl_id_map_rename (map, group, id);

  if (new_id != NULL)
    g_string_append (sl_event_edit_set (edit, field), new_id);
}

/* clang's headers are known by their id of 0, and pair up by standing next to each other. */
static gboolean
is_clang_header (SlMover *self, const SlEvent *event)
{
  return sl_json_text_equal (sl_event_get (event, SL_FIELD_CAT), "Source") &&
         sl_json_text_equal (sl_event_get (event, SL_FIELD_NAME), "Source") &&
         g_str_equal (read_id (sl_event_get (event, SL_FIELD_ID), self->scratch), "0");
}

/* An id2.local needs no change, since its process is apart. */
static void
move_scoped_id (SlMover *self, guint group, SlEventEdit *edit)
{
  SlSlice id2 = sl_event_get (edit->event, SL_FIELD_ID2);
  SlSlice global = sl_json_get_member (id2, "global");
  const char *new_id;

  if (sl_event_get (edit->event, SL_FIELD_ID).data != NULL ||
      (global.data == NULL && sl_json_get_member (id2, "local").data == NULL))
    move_id (self, self->ids, group, SL_FIELD_ID, edit);
  else if (global.data != NULL &&
           (new_id = sl_id_map_rename (self->ids, group, read_id (global, self->scratch))) != NULL)
    g_string_printf (sl_event_edit_set (edit, SL_FIELD_ID2), "{\"global\":%s}", new_id);
}

static void
move_ids (SlMover *self, guint group, char phase, SlEventEdit *edit)
{
  move_id (self, self->pids, group, SL_FIELD_PID, edit);
  if (sl_event_has (edit->event, SL_FIELD_BIND_ID))
    move_id (self, self->ids, group, SL_FIELD_BIND_ID, edit);
  if (strchr ("stf", phase) != NULL ||
      (strchr ("benSTpF", phase) != NULL && !is_clang_header (self, edit->event)))
    move_scoped_id (self, group, edit);
}

gboolean
sl_mover_move (SlMover *self, const SlPart *part, SlEventEdit *edit)
{
  char phase = sl_event_get_phase (edit->event);

  if (phase == '\0')
    return TRUE;
  if (self->pids != NULL)
    move_ids (self, part->placement.group, phase, edit);
  return (part->placement.offset == 0 && sl_time_base_equal (part->time_base, self->time_base)) ||
         move_times (self, part, edit);
}
