#pragma once

#include "model/sl-producer.h"

/* A new producer is a file in this folder and a row here. Of two that recognize a document, the
 * earlier has it. */
#define SL_FOR_EACH_PRODUCER(DO)                                                                   \
  DO (sl_producer_ai_engine)                                                                       \
  DO (sl_producer_clang)                                                                           \
  DO (sl_producer_snitch)                                                                          \
  DO (sl_producer_pytorch)                                                                         \
  DO (sl_producer_ninja)

#define SL_DECLARE_PRODUCER(name) extern const SlProducer name;

SL_FOR_EACH_PRODUCER (SL_DECLARE_PRODUCER)

/* Ends with NULL. */
extern const SlProducer *const sl_producers[];

/* clang writes a header as an async pair with the id 0, and this as its name and category. */
#define SL_CLANG_HEADER "Source"

/* For such an event's category and name, as JSON. */
static inline gboolean
sl_clang_is_header (SlSlice category, SlSlice name)
{
  return sl_json_text_equal (category, SL_CLANG_HEADER) &&
         sl_json_text_equal (name, SL_CLANG_HEADER);
}

/* A ninja build is a process of this name, with a counter and intervals of this category. */
#define SL_NINJA_PROCESS "ninja"
#define SL_NINJA_COUNTER "Running jobs"
#define SL_NINJA_JOB "job"

const char *sl_ninja_label (const char *name, const char *category, GString *buffer);

/* The time trace that clang writes beside @output, or NULL if that is no object file. */
char *sl_ninja_dup_trace_name (const char *output);

/* The lane of an AI Engine tile's kernel calls. */
extern const SlLaneRole sl_role_kernel_calls;

/* What a tile's signal says of its core. */
typedef enum
{
  SL_SIGNAL_OTHER,
  SL_SIGNAL_COMPUTE,
  SL_SIGNAL_STALL,
  SL_SIGNAL_TRANSFER,
  SL_SIGNAL_MARKER,
} SlSignalKind;

SlSignalKind sl_signal_get_kind (const char *name);
