#pragma once

class QMenu;
class QWidget;

namespace swarmseg {

/// Adds the manual, the list of keys and About.
void addHelpCommands(QMenu& menu, QWidget* window);

} // namespace swarmseg
