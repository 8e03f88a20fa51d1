#pragma once

#include "app/tabs/sl-trace-tab.h"

typedef enum
{
  SL_SAVE_WHOLE,
  SL_SAVE_RANGE,
  SL_SAVE_RANGE_OF_SHOWN_LANES,
} SlSaveScope;

typedef struct
{
  const char *extension; /* static or interned: the kind of file, unless its name says another */
  SlSaveScope scope;
  void (*saved) (SlTraceTab *tab); /* called on success; may be NULL */
} SlSaveRequest;

/* Each saves in the background and tells the user how it went. The first asks where to. */
void sl_save_task_begin (SlTraceTab *tab, const SlSaveRequest *request);
void sl_save_task_start (SlTraceTab *tab, const SlSaveRequest *request, GFile *file);
