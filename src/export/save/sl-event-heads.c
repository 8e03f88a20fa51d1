#include "export/save/sl-event-heads.h"

GString *
sl_write_event_head (GString *out,
                     char phase,
                     const char *name,
                     SlProcess *process,
                     const char *tid)
{
  g_string_append_c (g_string_append (out, "{\"ph\":\""), phase);
  sl_json_write_string (g_string_append (out, "\",\"name\":"), name, -1);
  sl_id_text_write_json (g_string_append (out, ",\"pid\":"), sl_process_get_id (process));
  sl_id_text_write_json (g_string_append (out, ",\"tid\":"),
                         tid != NULL ? tid : sl_process_get_id (process));
  return out;
}

static void
end_with_text (GString *out, const char *key, const char *text)
{
  g_string_append_printf (out, ",\"args\":{\"%s\":", key);
  sl_json_write_string (out, text, -1);
  g_string_append (out, "}}");
}

void
sl_write_thread_name (SlProcess *process, const char *tid, const char *name, GString *out)
{
  end_with_text (sl_write_event_head (out, 'M', "thread_name", process, tid), "name", name);
}

void
sl_write_process_name (SlProcess *process, GString *out)
{
  end_with_text (sl_write_event_head (out, 'M', "process_name", process, NULL), "name",
                 sl_process_get_name (process));
}

void
sl_write_process_labels (SlProcess *process, GString *out)
{
  end_with_text (sl_write_event_head (out, 'M', "process_labels", process, NULL), "labels",
                 sl_process_get_labels (process));
}

void
sl_write_process_place (SlProcess *process, gint64 place, GString *out)
{
  g_string_append_printf (sl_write_event_head (out, 'M', "process_sort_index", process, NULL),
                          ",\"args\":{\"sort_index\":%" G_GINT64_FORMAT "}}", place);
}
