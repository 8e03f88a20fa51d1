#include "export/save/sl-rewritten-members.h"

#include "readers/stacks/sl-stack-readers.h"
#include "readers/trace-event/sl-origin.h"

/* The result is @value with some stretches replaced, so all else keeps its spelling. */
typedef struct
{
  GString *out;
  const char *copied_until;
} Patch;

/* Returns where the text that replaces @old goes. */
static GString *
replace (Patch *self, SlSlice old)
{
  g_string_append_len (self->out, self->copied_until, old.data - self->copied_until);
  self->copied_until = old.data + old.length;
  return self->out;
}

static void
move_samples (Patch *patch, SlRewriter *rewriter, const SlPart *part, SlSlice list)
{
  SlEventEdit edit = { 0 };
  SlJsonIter iter;
  SlSlice key;
  SlSlice value;
  SlEvent sample;

  for (sl_json_iter_init (&iter, list); sl_json_iter_next (&iter, &key, &value);)
    if (sl_json_is_object (value) &&
        sl_event_parse (&sample, value.data, list.data + list.length) == SL_EVENT_OK)
      {
        sl_event_edit_begin (&edit, &sample);
        sl_rewriter_rewrite_sample (rewriter, part, &edit);
        sl_event_edit_write (&edit, replace (patch, value));
      }
  sl_event_edit_clear (&edit);
}

static void
rename_frame (Patch *patch, SlRewriter *rewriter, const SlPart *part, SlSlice id)
{
  const char *quote = sl_json_is_string (id) ? "\"" : "";
  const char *new_id;

  if (id.data != NULL && !sl_slice_equal (id, "null") &&
      (new_id = sl_rewriter_rename_frame (rewriter, part, id)) != NULL)
    g_string_append_printf (replace (patch, id), "%s%s%s", quote, new_id, quote);
}

static void
rename_frames (Patch *patch, SlRewriter *rewriter, const SlPart *part, SlSlice frames)
{
  SlJsonIter iter;
  SlSlice id;
  SlSlice frame;

  for (sl_json_iter_init (&iter, frames); sl_json_iter_next (&iter, &id, &frame);)
    {
      rename_frame (patch, rewriter, part, id);
      rename_frame (patch, rewriter, part, sl_json_get_member (frame, "parent"));
    }
}

gboolean
sl_moved_member_write (SlRewriter *rewriter,
                       const SlPart *part,
                       const char *key,
                       SlSlice value,
                       GString *out)
{
  Patch patch = { out, value.data };

  if (g_str_equal (key, SL_SAMPLES_KEY) && sl_json_is_array (value))
    move_samples (&patch, rewriter, part, value);
  else if (g_str_equal (key, SL_FRAMES_KEY) && sl_json_is_object (value))
    rename_frames (&patch, rewriter, part, value);
  else
    return sl_part_get_offset (part) != 0 &&
           sl_origin_write_moved (key, value, (gint64) sl_part_get_offset (part), out);
  replace (&patch, (SlSlice){ value.data + value.length, 0 });
  return TRUE;
}
