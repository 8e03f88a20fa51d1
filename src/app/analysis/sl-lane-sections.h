#pragma once

#include "analysis/sl-examination.h"
#include "app/analysis/sl-sections.h"
#include "app/sl-view.h"

/* Each puts tables into @sections, whose rows lead into the timeline of @view. */
void sl_kernel_sections_put (SlSections *sections, SlExamination *examination, SlView *view);
void sl_lane_sections_put (SlSections *sections, SlExamination *examination, SlView *view);
