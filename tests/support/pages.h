/* For the tests of pages: their text, their data, and a real browser to work them in. */
#ifndef NS_TESTS_PAGES_H
#define NS_TESTS_PAGES_H

#include "tests/support/support.h"

/* With the first stretch from `begin` to `end` taken out, if it has one. */
const char *without(const char *text, const char *begin, const char *end);

/* What the viewer is given. The caller owns it. */
cJSON *viewer_data(const char *page);

/* Opens a file, or a file#fragment, in headless Chromium, and waits for its first picture. It skips
 * the test if there is no Chromium. From then on an exception in the page, an error in its console
 * or a request fails the test. */
enum { ON_PHONE = 1, IN_DARK = 2, WITHOUT_WEBGL = 4 };
void browse(const char *address, unsigned how);

/* As a group's teardown, in place of close_scratch. */
int close_browser(void **state);

/* The value of a JavaScript expression, once the page has drawn. */
const char *page_text(const char *expression);
double page_number(const char *expression);

/* These send input events, as a mouse, a finger or a keyboard does. A place is the middle of the
 * first element that `selector` finds, after scrolling to it. */
void click(const char *selector);
void hover(const char *selector, int right_px, int down_px);
void drag(const char *selector, int right_px, int down_px);
void scroll_wheel(const char *selector, int down_px);
void tap(const char *selector);
void pinch_open(const char *selector, int by_px);
void press(const char *key);

#endif
