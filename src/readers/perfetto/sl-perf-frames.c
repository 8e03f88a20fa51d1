#include "readers/perfetto/sl-perf-frames.h"

#include "base/sl-memory.h"
#include "base/sl-strings.h"
#include "producers/sl-demangle.h"

#define BYTES_PER_ENTRY 96
#define MAX_PATH_LENGTH 1000

enum
{
  MAPPING_BUILD = 2,
  MAPPING_PATH_PARTS = 7,
};

enum
{
  MODULE_PATH = 1,
  MODULE_BUILD = 2,
  MODULE_ADDRESSES = 3,
  SYMBOL_ADDRESS = 1,
  SYMBOL_LINES = 2,
  LINE_FUNCTION = 1,
};

typedef struct
{
  guint64 offset;
  guint32 path;
  guint32 build;
} Address;

typedef struct
{
  Address address;
  guint64 name;
} Frame;

typedef struct
{
  guint32 callers;
  guint32 frame;
} Stack;

/* Several where calls were inlined, the innermost first. */
typedef struct
{
  gsize first;
  gsize count;
} Functions;

struct _SlPerfFrames
{
  SlPerfetto *load;
  SlInterner *builds;
  SlInterner *frames;
  SlInterner *stacks;
  SlInterner *symbolized; /* Address */
  SlVector functions;     /* by the number of that */
  SlVector names;         /* guint32 */
};

SlPerfFrames *
sl_perf_frames_new (SlPerfetto *load)
{
  SlPerfFrames *self = g_new (SlPerfFrames, 1);

  *self = (SlPerfFrames){ load, sl_interner_new_unshared (), sl_interner_new_unshared (),
                          sl_interner_new_unshared (), .symbolized = sl_interner_new_unshared () };
  sl_interner_add (self->stacks, &(Stack){ G_MAXUINT32, 0 }, sizeof (Stack));
  return self;
}

void
sl_perf_frames_free (SlPerfFrames *self)
{
  sl_interner_free (self->builds);
  sl_interner_free (self->frames);
  sl_interner_free (self->stacks);
  sl_interner_free (self->symbolized);
  sl_vector_clear (&self->functions);
  sl_vector_clear (&self->names);
  g_free (self);
}

static guint32
find_build (SlPerfFrames *self, SlSlice id)
{
  return sl_interner_add (self->builds, id.length > 0 ? id.data : "",
                          MIN (id.length, MAX_PATH_LENGTH))
      ->id;
}

static guint32
read_path (SlPerfetto *load, SlSlice mapping)
{
  SlProtoList parts = sl_proto_list (mapping, MAPPING_PATH_PARTS, SL_WIRE_VARINT);
  GString *path = g_string_truncate (load->scratch, 0);

  for (guint64 id; path->len < MAX_PATH_LENGTH && sl_proto_list_next (&parts, &id);)
    {
      SlSlice part = sl_generation_get_text (load->sequence->generation, SL_INTERNED_PATH_PART, id);

      if (part.length == 0 || (*part.data != '[' && *part.data != '/'))
        g_string_append_c (path, '/');
      if (part.length > 0)
        g_string_append_len (path, part.data, (gssize) MIN (part.length, MAX_PATH_LENGTH));
    }
  return sl_perfetto_intern (load, (SlSlice){ path->str, path->len });
}

static guint32
demangle (SlPerfetto *load, SlSlice symbol)
{
  g_autofree char *name = sl_cxx_demangle (
      sl_interner_get_string (load->tables->strings, sl_perfetto_intern (load, symbol)));

  return sl_perfetto_intern (load, sl_slice_of (name));
}

static guint32
name_by_address (SlPerfetto *load, Address address)
{
  g_autofree char *name = g_strdup_printf (
      "%s%s0x%" G_GINT64_MODIFIER "x",
      sl_path_get_tail (sl_interner_get_string (load->tables->strings, address.path), 1),
      address.path != 0 ? "+" : "", address.offset);

  return sl_perfetto_intern (load, sl_slice_of (name));
}

static guint32
find_frame (SlPerfFrames *self, guint64 id)
{
  SlGeneration *generation = self->load->sequence->generation;
  SlProtoField fields[SL_FRAME_N_FIELDS];
  SlSlice mapping;
  SlSlice symbol;
  Frame frame;
  guint32 number;

  if (sl_generation_get_number (generation, SL_INTERNED_BUILT_FRAME, id, &number))
    return number;
  sl_proto_index (sl_generation_get (generation, SL_INTERNED_FRAME, id), fields, SL_FRAME_N_FIELDS);
  mapping = sl_generation_get (generation, SL_INTERNED_MAPPING, fields[SL_FRAME_MAPPING].value);
  symbol =
      sl_generation_get_text (generation, SL_INTERNED_FUNCTION, fields[SL_FRAME_FUNCTION].value);
  frame.address = (Address){ fields[SL_FRAME_ADDRESS].value, read_path (self->load, mapping),
                             find_build (self, sl_generation_get_text (
                                                   generation, SL_INTERNED_BUILD,
                                                   sl_proto_get (mapping, MAPPING_BUILD).value)) };
  frame.name = symbol.length > 0 ? demangle (self->load, symbol)
                                 : name_by_address (self->load, frame.address);
  number = sl_interner_add (self->frames, &frame, sizeof frame)->id;
  sl_generation_set_number (generation, SL_INTERNED_BUILT_FRAME, id, number);
  return number;
}

guint32
sl_perf_frames_find_stack (SlPerfFrames *self, guint64 id)
{
  SlGeneration *generation = self->load->sequence->generation;
  SlProtoList frames = sl_proto_list (sl_generation_get (generation, SL_INTERNED_STACK, id),
                                      SL_STACK_FRAMES, SL_WIRE_VARINT);
  guint32 n_known = sl_interner_get_count (self->stacks);
  guint32 stack;

  if (sl_generation_get_number (generation, SL_INTERNED_BUILT_STACK, id, &stack))
    return stack;
  for (guint64 frame; sl_proto_list_next (&frames, &frame);)
    stack =
        sl_interner_add (self->stacks, &(Stack){ stack, find_frame (self, frame) }, sizeof (Stack))
            ->id;
  sl_generation_set_number (generation, SL_INTERNED_BUILT_STACK, id, stack);
  self->load->memory += (gsize) (sl_interner_get_count (self->stacks) - n_known) * BYTES_PER_ENTRY;
  return stack;
}

void
sl_perf_frames_read_symbols (SlPerfFrames *self, SlSlice module)
{
  Address address = { 0, sl_perfetto_intern (self->load, sl_proto_get (module, MODULE_PATH).bytes),
                      find_build (self, sl_proto_get (module, MODULE_BUILD).bytes) };

  for (SlProtoField symbol; sl_proto_find (&module, MODULE_ADDRESSES, &symbol);)
    {
      Functions functions = { self->names.len, 0 };

      address.offset = sl_proto_get (symbol.bytes, SYMBOL_ADDRESS).value;
      for (SlProtoField line; functions.count < SL_MAX_STACK_DEPTH &&
                              sl_proto_find (&symbol.bytes, SYMBOL_LINES, &line);)
        {
          guint32 name = demangle (self->load, sl_proto_get (line.bytes, LINE_FUNCTION).bytes);

          if (name != 0)
            *sl_vector_push (&self->names, guint32) = name;
          functions.count += name != 0;
        }
      self->load->memory += functions.count * BYTES_PER_ENTRY;
      if (functions.count > 0 &&
          sl_interner_add (self->symbolized, &address, sizeof address)->id == self->functions.len)
        *sl_vector_push (&self->functions, Functions) = functions;
    }
}

static guint32
build_frame (SlPerfFrames *self, guint32 callers, const Frame *frame)
{
  SlBuilder *builder = self->load->reading->builder;
  const SlInterned *found = sl_interner_find (self->symbolized, &frame->address, sizeof (Address));
  Functions functions;

  if (found == NULL)
    return sl_builder_add_frame (builder, callers, (guint32) frame->name, frame->address.path);
  functions = sl_vector_at (&self->functions, Functions, found->id);
  self->load->memory += (functions.count - 1) * BYTES_PER_ENTRY;
  for (gsize i = functions.first + functions.count; i-- > functions.first;)
    callers = sl_builder_add_frame (builder, callers, sl_vector_at (&self->names, guint32, i),
                                    frame->address.path);
  return callers;
}

guint32 *
sl_perf_frames_build (SlPerfFrames *self, GError **error)
{
  SlPerfetto *load = self->load;
  g_autofree guint32 *built = g_new0 (guint32, sl_interner_get_count (self->stacks));

  for (guint32 i = 1; i < sl_interner_get_count (self->stacks); i++)
    {
      const Stack *stack = sl_table_get (self->stacks, Stack, i);

      built[i] = build_frame (self, built[stack->callers],
                              sl_table_get (self->frames, Frame, stack->frame));
      if (!sl_memory_check (load->memory, load->memory_limit, load->part->document->name, error))
        return NULL;
    }
  return g_steal_pointer (&built);
}
