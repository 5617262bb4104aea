#pragma once

#include <QString>
#include <QStringList>
#include <functional>

class QWidget;

namespace swarmseg {

// None of these blocks: `use` is called once the user has chosen. They start in the folder last used.

using UseFile = std::function<void(const QString& file)>;

/// For photos and tables.
QString dataFilter();
/// For those and projects.
QString openFilter();
QString projectFilter();
QString recipeFilter();
QString recipeOrProjectFilter();

enum class Several { No, Yes };
void askToOpen(QWidget* parent, const QString& title, const QStringList& filters, const UseFile& use,
               Several several = Several::No);

/// Filters read "PNG (*.png)". A name without an ending gets that of the chosen filter.
void askToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& filters,
               const UseFile& use);

void askForFolder(QWidget* parent, const QString& title, const UseFile& use);

} // namespace swarmseg
