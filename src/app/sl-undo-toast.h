#pragma once

#include "app/sl-page.h"

/* Reports the change just made to @page, which is in a window, in a toast with an Undo button. */
void sl_page_offer_undo (SlPage *page, const char *text);
