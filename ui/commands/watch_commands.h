#pragma once

#include "ui/document/document.h"

class QAction;

namespace swarmseg {

/// Opens the window that plays the searches. `exportAnimation` is what its Export button leads to.
QAction* makeWatchAction(const Document& document, QAction* exportAnimation, QWidget* window);

} // namespace swarmseg
