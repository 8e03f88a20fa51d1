#pragma once

#include "chart/sl-scene.h"

/* Words for what is selected or pointed at. None of it is markup. */

/* Its name on one line, shortened to @max_characters. */
char *sl_describe_name (SlTrace *trace, SlSelection selection, glong max_characters);

/* The same, but what it is about where its producer says so, as a header for clang's "Source". */
char *sl_describe_subject (SlTrace *trace, SlSelection selection, glong max_characters);

/* "process / lane" */
char *sl_describe_lane (SlLane *lane);

/* Several lines, without the name. */
char *sl_describe_details (SlTrace *trace, SlSelection selection);

/* "23,784 intervals · 93,624 cycles" */
char *sl_describe_trace (SlTrace *trace);

/* The exact length of @range, where the trace's times are lengths at all. */
char *sl_describe_length (SlTrace *trace, SlRange range);

/* The number of an event whose tile is in capture order, or else NULL. */
char *sl_describe_capture (SlTrace *trace, SlSelection selection);
