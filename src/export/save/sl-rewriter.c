#include "export/save/sl-rewriter.h"

#include "base/sl-decimal.h"
#include "export/save/sl-tid-shifts.h"
#include "model/sl-id-map.h"
#include "producers/sl-producers.h"

/* Far from the ids that programs count up to, and still exact in a viewer that uses doubles. */
#define FIRST_FREE_ID G_GUINT64_CONSTANT (1000000000000)

struct _SlRewriter
{
  SlAxis trace_axis;
  SlTimeBase time_base; /* these three say what the saved numbers mean */
  SlAxis axis;
  guint scale;
  SlIdMap *pids; /* these three are NULL unless there are several groups */
  SlIdMap *ids;
  SlIdMap *frames;
  SlTidShifts *tids;
  GString *pid;
  GString *scratch;
};

/* A document in cycles, if all that have times count the same cycles and can stay in them. */
static const SlPart *
find_part_in_cycles (SlTrace *trace)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  const SlPart *first = NULL;

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];

      if (sl_range_is_empty (part->extent))
        continue;
      first = first != NULL ? first : part;
      if (part->time_base.unit != SL_UNIT_CYCLES ||
          !sl_time_base_equal (part->time_base, first->time_base) ||
          (sl_part_get_offset (part) != 0 && sl_part_get_axis (part) != sl_trace_get_axis (trace)))
        return NULL;
    }
  return first;
}

SlRewriter *
sl_rewriter_new (SlTrace *trace)
{
  SlRewriter *self = g_new0 (SlRewriter, 1);
  const SlPart *in_cycles = find_part_in_cycles (trace);

  self->trace_axis = sl_trace_get_axis (trace);
  self->time_base = in_cycles != NULL ? in_cycles->time_base : (SlTimeBase){ .unit = SL_UNIT_US };
  self->axis = in_cycles != NULL ? sl_part_get_axis (in_cycles) : self->trace_axis;
  self->scale = sl_unit_get_scale (self->time_base.unit) +
                (in_cycles != NULL ? 0 : sl_axis_get_digits (self->axis));
  self->tids = sl_tid_shifts_new (trace);
  self->pid = g_string_new (NULL);
  self->scratch = g_string_new (NULL);
  if (sl_parts_count_groups (sl_trace_get_parts (trace)) > 1)
    {
      self->pids = sl_id_map_new_for_processes (trace);
      self->ids = sl_id_map_new (FIRST_FREE_ID);
      self->frames = sl_id_map_new (FIRST_FREE_ID);
    }
  return self;
}

void
sl_rewriter_free (SlRewriter *self)
{
  g_clear_pointer (&self->pids, sl_id_map_free);
  g_clear_pointer (&self->ids, sl_id_map_free);
  g_clear_pointer (&self->frames, sl_id_map_free);
  sl_tid_shifts_free (self->tids);
  g_string_free (self->pid, TRUE);
  g_string_free (self->scratch, TRUE);
  g_free (self);
}

SlStoredSettings
sl_rewriter_get_settings (SlRewriter *self)
{
  return (SlStoredSettings){ self->time_base, .scale = self->scale };
}

static gboolean
rescales (SlRewriter *self, const SlPart *part)
{
  return part->scale != self->scale || sl_part_get_axis (part) != self->axis;
}

gboolean
sl_rewriter_changes_times (SlRewriter *self, const SlPart *part)
{
  return sl_part_get_offset (part) != 0 || rescales (self, part);
}

void
sl_rewriter_write_time (SlRewriter *self, gint64 time, GString *out)
{
  sl_decimal_write (out, sl_axis_convert (time, self->trace_axis, self->axis), self->scale);
}

void
sl_rewriter_write_length (SlRewriter *self, SlRange range, GString *out)
{
  sl_decimal_write (out,
                    sl_axis_convert (range.end, self->trace_axis, self->axis) -
                        sl_axis_convert (range.start, self->trace_axis, self->axis),
                    self->scale);
}

static SlDecimalResult
read_ticks (const SlPart *part, const SlEvent *event, SlField field, gint64 *ticks)
{
  SlSlice value = sl_json_unquote (sl_event_get (event, field));

  if (value.data == NULL)
    return SL_DECIMAL_INVALID;
  return sl_decimal_parse_padded (value.data, value.length, part->scale, ticks);
}

gboolean
sl_rewriter_read_time (SlRewriter *self, const SlPart *part, const SlEvent *event, SlTimeSum *time)
{
  gint64 ticks;

  if (read_ticks (part, event, SL_FIELD_TS, &ticks) != SL_DECIMAL_OK)
    return FALSE;
  *time = sl_part_place (part, ticks, self->trace_axis);
  return TRUE;
}

/* Both ends are rounded, as they were for the trace, so that neighbours still meet. */
static gboolean
move_duration (SlRewriter *self, const SlPart *part, gint64 start, SlEventEdit *edit)
{
  gint64 duration = 0;
  SlDecimalResult result = read_ticks (part, edit->event, SL_FIELD_DUR, &duration);
  gint64 end;

  if (result == SL_DECIMAL_INVALID)
    return TRUE;
  if (result == SL_DECIMAL_OVERFLOW || __builtin_add_overflow (start, MAX (duration, 0), &end) ||
      end == SL_OPEN_END)
    return sl_event_get_phase (edit->event) != 'X';
  if (!rescales (self, part))
    return TRUE;
  if (duration < 0)
    g_string_append (sl_event_edit_set (edit, SL_FIELD_DUR), "-1");
  else
    sl_decimal_write (sl_event_edit_set (edit, SL_FIELD_DUR),
                      sl_part_place (part, end, self->axis) -
                          sl_part_place (part, start, self->axis),
                      self->scale);
  return TRUE;
}

/* A thread's own clock changes its unit, but no offset moves it. */
static void
rescale_thread_time (SlRewriter *self, const SlPart *part, SlField field, SlEventEdit *edit)
{
  gint64 ticks;

  if (read_ticks (part, edit->event, field, &ticks) == SL_DECIMAL_OK && rescales (self, part))
    sl_decimal_write (sl_event_edit_set (edit, field),
                      sl_axis_convert (ticks, sl_part_get_axis (part), self->axis), self->scale);
}

static gboolean
move_times (SlRewriter *self, const SlPart *part, SlEventEdit *edit)
{
  gint64 start = 0;
  SlDecimalResult result = read_ticks (part, edit->event, SL_FIELD_TS, &start);

  if (result == SL_DECIMAL_INVALID)
    return TRUE;
  if (result == SL_DECIMAL_OVERFLOW || start == SL_OPEN_END)
    return sl_event_get_phase (edit->event) == 'M';
  if (!sl_event_edit_has_set (edit, SL_FIELD_TS))
    sl_decimal_write (sl_event_edit_set (edit, SL_FIELD_TS),
                      sl_part_place (part, start, self->axis), self->scale);
  rescale_thread_time (self, part, SL_FIELD_TTS, edit);
  rescale_thread_time (self, part, SL_FIELD_TDUR, edit);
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
sl_rewriter_read_pid (SlRewriter *self, const SlPart *part, const SlEvent *event)
{
  const char *pid =
      part->placement.host != 0 ? "0" : read_id (sl_event_get (event, SL_FIELD_PID), self->pid);
  const char *new_pid =
      self->pids != NULL ? sl_id_map_rename (self->pids, part->placement.group, pid) : NULL;

  return new_pid != NULL ? new_pid : pid;
}

const char *
sl_rewriter_read_tid (SlRewriter *self, const SlPart *part, const SlEvent *event)
{
  if (part->placement.host == 0)
    return read_id (sl_event_get (event, SL_FIELD_TID), self->scratch);
  g_string_printf (self->scratch, "%u", part->placement.host);
  return self->scratch->str;
}

static void
move_id (SlRewriter *self, SlIdMap *map, guint group, SlField field, SlEventEdit *edit)
{
  const char *id = read_id (sl_event_get (edit->event, field), self->scratch);
  const char *new_id = sl_id_map_rename (map, group, id);

  if (new_id != NULL)
    g_string_append (sl_event_edit_set (edit, field), new_id);
}

static void
move_tid (SlRewriter *self, guint group, SlEventEdit *edit)
{
  const char *new_tid = sl_tid_shifts_move (
      self->tids, group, read_id (sl_event_get (edit->event, SL_FIELD_TID), self->scratch));

  if (new_tid != NULL)
    g_string_append (sl_event_edit_set (edit, SL_FIELD_TID), new_tid);
}

/* clang's headers are known by their id of 0, and pair up by standing next to each other. */
static gboolean
is_clang_header (SlRewriter *self, const SlEvent *event)
{
  return sl_clang_is_header (sl_event_get (event, SL_FIELD_CAT),
                             sl_event_get (event, SL_FIELD_NAME)) &&
         g_str_equal (read_id (sl_event_get (event, SL_FIELD_ID), self->scratch), "0");
}

/* An id2.local needs no change, since its process is apart. */
static void
move_scoped_id (SlRewriter *self, guint group, SlEventEdit *edit)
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

const char *
sl_rewriter_rename_frame (SlRewriter *self, const SlPart *part, SlSlice id)
{
  if (self->frames == NULL)
    return NULL;
  return sl_id_map_rename (self->frames, part->placement.group, read_id (id, self->scratch));
}

static void
move_frames (SlRewriter *self, guint group, SlEventEdit *edit)
{
  if (sl_event_get (edit->event, SL_FIELD_SF).data != NULL)
    move_id (self, self->frames, group, SL_FIELD_SF, edit);
  if (sl_event_get (edit->event, SL_FIELD_ESF).data != NULL)
    move_id (self, self->frames, group, SL_FIELD_ESF, edit);
}

static void
move_ids (SlRewriter *self, guint group, char phase, SlEventEdit *edit)
{
  move_id (self, self->pids, group, SL_FIELD_PID, edit);
  move_tid (self, group, edit);
  move_frames (self, group, edit);
  if (sl_event_has (edit->event, SL_FIELD_BIND_ID))
    move_id (self, self->ids, group, SL_FIELD_BIND_ID, edit);
  if (strchr ("stf", phase) != NULL ||
      (strchr ("benSTpF", phase) != NULL && !is_clang_header (self, edit->event)))
    move_scoped_id (self, group, edit);
}

gboolean
sl_rewriter_rewrite (SlRewriter *self, const SlPart *part, SlEventEdit *edit)
{
  char phase = sl_event_get_phase (edit->event);

  if (phase == '\0')
    return TRUE;
  if (self->pids != NULL)
    move_ids (self, part->placement.group, phase, edit);
  if (part->placement.host != 0)
    {
      g_string_append (sl_event_edit_set (edit, SL_FIELD_PID),
                       sl_rewriter_read_pid (self, part, edit->event));
      g_string_append (sl_event_edit_set (edit, SL_FIELD_TID),
                       sl_rewriter_read_tid (self, part, edit->event));
    }
  return !sl_rewriter_changes_times (self, part) || move_times (self, part, edit);
}

void
sl_rewriter_rewrite_sample (SlRewriter *self, const SlPart *part, SlEventEdit *edit)
{
  if (self->pids != NULL && sl_event_has (edit->event, SL_FIELD_PID))
    move_id (self, self->pids, part->placement.group, SL_FIELD_PID, edit);
  move_tid (self, part->placement.group, edit);
  if (self->frames != NULL)
    move_frames (self, part->placement.group, edit);
  if (sl_rewriter_changes_times (self, part))
    move_times (self, part, edit);
}

static void
write_new (SlRewriter *self, SlIdMap *map, guint64 number, GString *out)
{
  const char *renamed;

  g_string_printf (self->scratch, "%" G_GUINT64_FORMAT, 2 * FIRST_FREE_ID + number);
  renamed = map != NULL ? sl_id_map_rename (map, G_MAXUINT, self->scratch->str) : NULL;
  g_string_append (out, renamed != NULL ? renamed : self->scratch->str);
}

void
sl_rewriter_write_new_id (SlRewriter *self, guint64 number, GString *out)
{
  write_new (self, self->ids, number, out);
}

void
sl_rewriter_write_new_frame (SlRewriter *self, guint64 number, GString *out)
{
  write_new (self, self->frames, number, out);
}

const char *
sl_rewriter_rename_pid (SlRewriter *self, const SlPart *part, guint32 pid)
{
  const char *renamed;

  g_string_printf (self->pid, "%u", pid);
  renamed = self->pids != NULL
                ? sl_id_map_rename (self->pids, part->placement.group, self->pid->str)
                : NULL;
  return renamed != NULL ? renamed : self->pid->str;
}

guint32
sl_rewriter_get_tid_shift (SlRewriter *self, const SlPart *part)
{
  return sl_tid_shifts_get (self->tids, part->placement.group);
}

const char *
sl_rewriter_move_tid (SlRewriter *self, SlProcess *process, const char *tid)
{
  const char *moved = sl_tid_shifts_move (self->tids, sl_process_get_group (process), tid);

  return moved != NULL ? moved : tid;
}
