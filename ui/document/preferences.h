#pragma once

#include <QStringList>

class QWidget;

namespace swarmseg {

class Document;

// The window's size, its splitters, and the four main settings. What is folded away under Advanced starts
// afresh each time, so nothing unseen changes a result.

void restorePreferences(QWidget& window, Document& document);
void savePreferences(const QWidget& window, const Document& document);

/// The latest first.
QStringList recentFiles();
/// Does nothing for an empty name.
void addRecentFile(const QString& file);

} // namespace swarmseg
