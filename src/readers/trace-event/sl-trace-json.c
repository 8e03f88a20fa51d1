#include "readers/trace-event/sl-trace-json.h"

#include <glib/gi18n.h>

#include "readers/sl-format.h"
#include "readers/stacks/sl-stack-readers.h"
#include "readers/trace-event/sl-event.h"
#include "readers/trace-event/sl-origin.h"
#include "readers/trace-event/sl-pipeline.h"

static gboolean
read_document (const SlReading *reading, GError **error)
{
  if (!sl_pipeline_run (reading, error))
    return FALSE;
  sl_origin_read (reading->part);
  return sl_json_stacks_add (reading, error);
}

typedef struct
{
  SlEvent event;
  GString *repaired;
} Parsing;

static gboolean
parse_event (SlSlice text, gboolean is_all, gpointer data)
{
  Parsing *parsing = data;
  SlRepair repair = { text.data + text.length, is_all, .out = parsing->repaired };

  return sl_event_parse (&parsing->event, text.data, repair.end) == SL_EVENT_OK ||
         sl_event_repair (&parsing->event, &repair, text.data, FALSE) == SL_REPAIR_DONE;
}

static SlSlice
look_up (SlLookup *lookup, SlField field)
{
  Parsing parsing;

  parsing.repaired = lookup->scratch[0];
  return sl_lookup_parse (lookup, lookup->offset, parse_event, &parsing)
             ? sl_event_get (&parsing.event, field)
             : (SlSlice){ 0 };
}

static void
visit_arguments (SlLookup *lookup)
{
  SlSlice args = look_up (lookup, SL_FIELD_ARGS);
  SlJsonIter iter;
  SlSlice key;
  SlSlice value;

  if (sl_json_is_object (args))
    for (sl_json_iter_init (&iter, args); sl_json_iter_next (&iter, &key, &value);)
      sl_lookup_give_member (lookup, key, value);
  else if (args.data != NULL)
    sl_lookup_give (lookup, (SlSlice){ 0 }, SL_ARGUMENT_JSON, args);
}

static gboolean
read_fact (SlLookup *lookup, SlEventFact fact, GString *out)
{
  static const SlField fields[] = {
    [SL_FACT_PID] = SL_FIELD_PID,
    [SL_FACT_TID] = SL_FIELD_TID,
    [SL_FACT_TIME] = SL_FIELD_TS,
    [SL_FACT_THREAD_TIME] = SL_FIELD_TTS,
    [SL_FACT_THREAD_DURATION] = SL_FIELD_TDUR,
  };
  SlSlice value = fact != SL_FACT_WRITER ? look_up (lookup, fields[fact]) : (SlSlice){ 0 };

  sl_json_decode (value, out);
  return value.data != NULL;
}

const SlReader sl_reader_json = { read_document, visit_arguments, read_fact,
                                  .is_searchable = TRUE };

/* A program's log may come before the JSON, and a table's title may start with a bracket. */
static gboolean
matches (SlSlice head)
{
  const char *first = sl_json_skip_space (head.data);
  const char *second = *first != '\0' ? sl_json_skip_space (first + 1) : first;

  return (*first == '{' && (*second == '"' || *second == '}')) ||
         (*first == '[' && (*second == '{' || *second == ']')) ||
         sl_json_shows_key (head, "\"ph\"") || sl_json_shows_key (head, "\"traceEvents\"");
}

static gboolean
open_json (SlLoader *loader, SlInput *input, const SlPlacement *placement, GError **error)
{
  return sl_loader_add_json (loader, input, placement, error) != NULL;
}

const SlFormat sl_format_json = {
  .id = "json",
  .title = N_ ("Trace Event JSON"),
  .description = N_ ("Events as chrome://tracing and Perfetto read them."),
  .matches = matches,
  .open = open_json,
};
