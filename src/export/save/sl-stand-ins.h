#pragma once

#include "model/sl-trace.h"

/* JSON has no tracks, so threads stand in for a lane that is none: one for each row in which
 * outermost intervals lie. Where all those have the lane's name, async events can make it again. */
typedef struct _SlStandIns SlStandIns;

typedef struct
{
  char tid[48];
  gboolean is_async;
  SlItem root; /* the outermost interval around the item, or itself */
} SlStandIn;

SlStandIns *sl_stand_ins_new (SlTrace *trace);
void sl_stand_ins_free (SlStandIns *stand_ins);

/* For an item of an async lane. */
SlStandIn sl_stand_ins_find (SlStandIns *stand_ins, SlItem item);
