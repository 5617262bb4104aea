#pragma once

#include <QString>
#include <QStringList>
#include <functional>

class QWidget;

namespace swarmseg {

// None of these blocks: `use` is called once the user has chosen. They start in the folder last used.

using UseFile = std::function<void(const QString& file)>;
using UseFiles = std::function<void(const QStringList& files)>;

/// For photos and tables.
QString dataFilter();
/// For those and projects.
QString openFilter();
QString projectFilter();
QString recipeFilter();
QString recipeOrProjectFilter();

void askToOpen(QWidget* parent, const QString& title, const QStringList& filters, const UseFile& use);
void askToOpenSeveral(QWidget* parent, const QString& title, const QStringList& filters, const UseFiles& use);

/// Filters read "PNG (*.png)". A name without an ending gets that of the chosen filter.
void askToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& filters,
               const UseFile& use);

void askForFolder(QWidget* parent, const QString& title, const UseFile& use);

} // namespace swarmseg
