#pragma once

#include "export/save/sl-excerpt.h"

/* Appends the value of the `spanlane` key, or nothing if the saved events say it all. @excerpt is
 * NULL for the whole trace. */
void sl_saved_settings_write (SlTrace *trace,
                              SlRewriter *rewriter,
                              SlExcerpt *excerpt,
                              GString *out);
