@echo off
rem On Windows, install what is needed and start a server: scripts\play.cmd [--port N] [--no-browser] [--lan]
setlocal
cd /d "%~dp0.."
set "lock=play"
if defined DATABASE_URL set "lock=cluster"
if defined REDIS_URL set "lock=cluster"

if exist .venv\Scripts\pip.exe goto install
set "recent=import sys; sys.exit(sys.version_info < (3, 11))"
set "python=py -3"
%python% -c "%recent%" >nul 2>nul
if not "%errorlevel%"=="0" set "python=python"
%python% -c "%recent%" >nul 2>nul
if not "%errorlevel%"=="0" goto no_python
%python% -m venv --clear .venv
if not "%errorlevel%"=="0" goto failed

:install
.venv\Scripts\python -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:]))" requirements\%lock%.txt .venv\%lock%.installed 2>nul
if "%errorlevel%"=="0" goto play
echo Installing the locked dependencies
.venv\Scripts\python -m pip install --quiet --disable-pip-version-check --require-hashes -r requirements\%lock%.txt
if not "%errorlevel%"=="0" goto failed
copy /y requirements\%lock%.txt .venv\%lock%.installed >nul

:play
.venv\Scripts\python manage.py play %*
if "%errorlevel%"=="1" goto failed
exit /b %errorlevel%

:no_python
echo Python 3.11 or later is needed. Install it from python.org, and run this again.

:failed
rem A window opened by a double click would close before the reason could be read.
if "%~1"=="" pause
exit /b 1
