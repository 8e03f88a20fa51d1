#pragma once

#include "base/sl-vector.h"

/* The begin events that wait for their end. Any of them can be closed by name, in constant time.
 * All zeros is an empty stack. */
typedef struct
{
  SlVector entries;
  GHashTable *innermost; /* by name; made only once an end skips the top */
} SlOpenStack;

#define SL_NOTHING_OPEN G_MAXUINT32

void sl_open_stack_clear (SlOpenStack *stack);
void sl_open_stack_push (SlOpenStack *stack, guint32 name, guint32 value);

/* Each removes an entry and returns its value, or returns SL_NOTHING_OPEN. */
guint32 sl_open_stack_close_innermost (SlOpenStack *stack);
guint32 sl_open_stack_close_named (SlOpenStack *stack, guint32 name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlOpenStack, sl_open_stack_clear)
