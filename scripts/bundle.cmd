@echo off
rem Writes a Bones that needs no Python into the folder given, and installs what that takes.
setlocal
set "python=python"
rem On GitHub, py would pass over the Python that setup-python chose.
if not defined pythonLocation where /q py && set "python=py -3"
%python% "%~dp0prepare.py" --bundle || exit /b 1
"%~dp0..\.venv\Scripts\python.exe" "%~dp0bundling\build.py" %*
