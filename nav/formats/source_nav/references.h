/* Keeps every id in a Source .nav leading somewhere while areas and hiding spots come and go. */
#ifndef NS_FORMATS_SOURCE_NAV_REFERENCES_H
#define NS_FORMATS_SOURCE_NAV_REFERENCES_H

#include "nav/formats/source_nav/copy.h"

static inline NsBox ns_nav_bounds(const NsNavAreaCopy *area)
{
    return ns_box_between(area->record.north_west, area->record.south_east);
}

/* Takes out the hiding spots that lie beyond the area's `side`, and returns them. */
NsNavItems ns_nav_take_hiding_spots(NsNavCopy *copy, NsNavAreaCopy *area, int side);

/* Takes hiding spots that have gone out of every encounter path. */
void ns_nav_forget_hiding_spots(NsNavCopy *copy, const NsNavItems *spots);

/* Removes the area, and whatever still names it. What other areas see stays the same. */
void ns_nav_remove_area(NsNavCopy *copy, NsNavAreaCopy *area);

/* Hands what names the area, other than links, to the two halves that replace it. */
void ns_nav_hand_over(NsNavCopy *copy, const NsNavAreaCopy *area, NsNavAreaCopy *const halves[2]);

#endif
