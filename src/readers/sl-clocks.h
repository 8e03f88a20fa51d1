#pragma once

#include "model/sl-document.h"

/* Puts the documents of one file on one clock, by setting their shifts. They are the @parts from
 * @first on. */
void sl_clocks_join (const GPtrArray *parts, guint first);
